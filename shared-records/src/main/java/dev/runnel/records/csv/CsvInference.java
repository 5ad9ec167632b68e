package dev.runnel.records.csv;

import dev.runnel.records.csv.CsvOptions.DecimalMark;
import dev.runnel.records.infer.Numeral;
import dev.runnel.records.infer.Shape;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.DateFormats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the shape of each column from the rows of one slice. */
final class CsvInference implements CsvRows.Cells {
  private final Shape shape = new Shape();
  private final Shape[] columns;
  private final CsvLayout layout;
  private final DecimalMark mark;
  private final DateFormats dates;

  CsvInference(List<String> names, CsvLayout layout, DecimalMark mark, DateFormats dates) {
    this.layout = layout;
    this.mark = mark;
    this.dates = dates;
    columns = new Shape[names.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = shape.field(names.get(i));
    }
  }

  Shape shape() {
    return shape;
  }

  @Override
  public void cell(int column, char[] text, int from, int to, long line) {
    if (column >= columns.length) {
      throw layout.surplus(column, new String(text, from, to - from), line);
    }
    Numeral numeral = number(text, from, to);
    if (numeral != null) {
      columns[column].add(numeral);
    } else if (spellsInAnyCase("true", text, from, to)
        || spellsInAnyCase("false", text, from, to)) {
      columns[column].add(Scalar.BOOLEAN);
    } else if (!columns[column].hasText()) {
      columns[column].addText(new String(text, from, to - from), dates);
    }
  }

  private @Nullable Numeral number(char[] text, int from, int to) {
    Numeral numeral = Numeral.of(text, from, to);
    if (numeral == null || numeral.hasBareExponent(text, from, to)) {
      return null;
    }
    return switch (numeral.mark()) {
      case NONE -> numeral;
      case POINT -> mark == DecimalMark.COMMA ? null : numeral;
      case COMMA, DOUBTFUL_COMMA ->
          switch (mark) {
            case POINT -> null;
            case COMMA -> numeral.withMark(Numeral.Mark.COMMA);
            case AUTOMATIC -> numeral;
          };
    };
  }

  private static boolean spellsInAnyCase(String word, char[] text, int from, int to) {
    if (to - from != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if ((text[from + i] | ' ') != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void endRow(int width, long line) {
    layout.requireWidth(width);
  }
}
