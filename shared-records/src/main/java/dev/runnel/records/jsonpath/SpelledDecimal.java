package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;

/** An exact number that remembers how it was written, so 0.00000001 does not become 1E-8. */
final class SpelledDecimal extends DecimalNode {
  private static final long serialVersionUID = 1;

  private final String spelling;

  SpelledDecimal(String spelling) {
    super(new BigDecimal(spelling));
    this.spelling = spelling;
  }

  @Override
  public String asText() {
    return spelling;
  }
}
