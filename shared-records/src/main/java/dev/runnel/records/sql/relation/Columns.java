package dev.runnel.records.sql.relation;

import dev.runnel.records.sql.scalar.Term;
import java.util.ArrayList;
import java.util.List;

/** The columns of a projection in the making. */
final class Columns {
  private final List<Term> terms;

  Columns(List<Term> first) {
    terms = new ArrayList<>(first);
  }

  /** The position of the term, which is added unless it is there already. */
  int add(Term term) {
    if (!terms.contains(term)) {
      terms.add(term);
    }
    return terms.indexOf(term);
  }

  List<Term> terms() {
    return terms;
  }
}
