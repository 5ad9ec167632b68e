package dev.runnel.records.infer;

import dev.runnel.records.infer.Numeral.Mark;
import dev.runnel.records.infer.Numeral.Size;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.util.EnumSet;
import java.util.Set;

/** What the numbers in one place have in common. */
final class NumberShape {
  private final Set<Size> sizes = EnumSet.noneOf(Size.class);
  private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
  private int wholeDigits;
  private int scale;
  private boolean hasLongBeyondDouble;
  private boolean hasCode;

  void add(Numeral numeral) {
    sizes.add(numeral.size());
    marks.add(numeral.mark());
    wholeDigits = Math.max(wholeDigits, numeral.wholeDigits());
    scale = Math.max(scale, numeral.scale());
    hasLongBeyondDouble |=
        numeral.size() == Size.LONG && numeral.wholeDigits() > Numeral.DOUBLE_DIGITS;
    hasCode |= numeral.isCode();
  }

  void merge(NumberShape other) {
    sizes.addAll(other.sizes);
    marks.addAll(other.marks);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    hasLongBeyondDouble |= other.hasLongBeyondDouble;
    hasCode |= other.hasCode;
  }

  boolean isEmpty() {
    return sizes.isEmpty();
  }

  /** Whether reading them as numbers would lose something, or be a guess. */
  boolean mustStayText(boolean amongText) {
    boolean guess =
        marks.contains(Mark.COMMA)
            ? marks.contains(Mark.POINT)
            : marks.contains(Mark.DOUBTFUL_COMMA);
    return hasCode || guess || (amongText && marks.contains(Mark.COMMA));
  }

  DataType type() {
    if (sizes.contains(Size.DECIMAL) || (sizes.contains(Size.DOUBLE) && hasLongBeyondDouble)) {
      return new DataType.Decimal(wholeDigits + scale, scale);
    }
    if (sizes.contains(Size.DOUBLE)) {
      return Scalar.DOUBLE;
    }
    return sizes.contains(Size.LONG) ? Scalar.LONG : Scalar.INT;
  }
}
