package dev.runnel.records.sql.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class LikePatternTest {
  @Property(seed = "1", tries = 3000)
  void agreesWithARegularExpression(
      @ForAll @Chars({'a', 'b', '%', '_'}) @StringLength(max = 5) String pattern,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 6) String text) {
    assertThat(LikePattern.compile(pattern, LikePattern.NO_ESCAPE).test(text))
        .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
  }
}
