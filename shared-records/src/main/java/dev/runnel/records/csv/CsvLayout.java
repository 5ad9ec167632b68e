package dev.runnel.records.csv;

import static dev.runnel.records.BadDataException.quote;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.csv.CsvOptions.FirstRow;
import dev.runnel.records.infer.Shape;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a file's header is, which field each column fills, and how wide a row may be. */
final class CsvLayout {
  private static final int MOST_TITLE_ROWS = 20;
  private static final int TITLE_WIDTH = 2;

  private final CsvHeader header;
  private final int[] fields;
  private final int widest;
  private final long firstDataLine;
  private final boolean byName;

  private CsvLayout(CsvHeader header, int[] fields, @Nullable CsvHeader firstData, boolean byName) {
    this.header = header;
    this.fields = fields;
    this.byName = byName;
    // A separator at the end of the first row is taken to be the file's habit.
    widest =
        Math.max(
            Math.max(fields.length, header.width()), firstData == null ? 0 : firstData.width());
    firstDataLine = firstData == null ? 0 : firstData.line();
  }

  /** The first row names the columns, and each column is a field. */
  static CsvLayout ofOwnHeader(CsvFile file) throws IOException {
    CsvHeader header = orNone(file.preview(0));
    return new CsvLayout(header, inOrder(header.cells().size()), file.preview(1), true);
  }

  static CsvLayout of(CsvFile file, Schema schema, FirstRow firstRow) throws IOException {
    CsvHeader first = file.preview(0);
    if (first == null) {
      return new CsvLayout(CsvHeader.NONE, new int[0], null, false);
    }
    return switch (firstRow) {
      case DATA -> {
        requireData(first, schema);
        yield new CsvLayout(CsvHeader.NONE, inOrder(schema.size()), first, false);
      }
      case IGNORED -> new CsvLayout(first, inOrder(schema.size()), file.preview(1), false);
      case NAMES -> byName(file, schema);
    };
  }

  /**
   * The header is the first row that names a field, or two if more rows do: above it is a title.
   */
  private static CsvLayout byName(CsvFile file, Schema schema) throws IOException {
    int best = 0;
    int mostMatches = 0;
    int enough = Math.min(2, schema.size());
    for (int i = 0; i <= MOST_TITLE_ROWS && mostMatches < enough; i++) {
      int matches = orNone(file.preview(i)).matches(schema);
      if (matches > mostMatches && (i == 0 || matches >= enough)) {
        best = i;
        mostMatches = matches;
      }
    }
    CsvHeader header = orNone(file.preview(best));
    if (mostMatches == 0) {
      throw unsuitable(
          header,
          "the header "
              + quote(header.cells())
              + " names none of the schema's fields; check \"Value Separator\", or set"
              + " \"Ignore CSV Header Column Names\" to take the columns in order");
    }
    int[] fields = header.fieldsIn(schema);
    requireEachFieldOnce(header, fields, schema);
    return new CsvLayout(header, fields, file.preview(best + 1), true);
  }

  private static void requireEachFieldOnce(CsvHeader header, int[] fields, Schema schema) {
    boolean[] filled = new boolean[schema.size()];
    for (int position : fields) {
      if (position >= 0) {
        if (filled[position]) {
          throw header.repeated(schema.field(position).name());
        }
        filled[position] = true;
      }
    }
    for (int position = 0; position < filled.length; position++) {
      Field field = schema.field(position);
      if (!filled[position] && !field.nullable() && field.defaultValue() == null) {
        throw unsuitable(
                header,
                "the header "
                    + quote(header.cells())
                    + " lacks this required field; add the column, or give the field an alias")
            .inField(field.name());
      }
    }
  }

  private static void requireData(CsvHeader row, Schema schema) {
    if (row.cells().size() > 1
        && !row.cells().getFirst().isEmpty()
        && row.matches(schema) == row.cells().size()) {
      throw unsuitable(
          row,
          "this row holds the names of the fields; set \"Treat First Line as Header\" to true");
    }
  }

  private static BadDataException unsuitable(CsvHeader header, String problem) {
    return new BadDataException("wrong-header", problem).at(Place.line(header.line()));
  }

  private static CsvHeader orNone(@Nullable CsvHeader row) {
    return row == null ? CsvHeader.NONE : row;
  }

  private static int[] inOrder(int count) {
    int[] positions = new int[count];
    Arrays.setAll(positions, column -> column);
    return positions;
  }

  static void requireWithinLimit(int width) {
    if (width > Shape.MOST_FIELDS) {
      throw new BadDataException(
          "too-large",
          "the row has over " + Shape.MOST_FIELDS + " values; check that rows end in line breaks");
    }
  }

  CsvHeader header() {
    return header;
  }

  int columns() {
    return fields.length;
  }

  /** The position of the column's field, or -1 if the schema has none for it. */
  int fieldOf(int column) {
    return fields[column];
  }

  /** Refuses a row that has more values than there are columns. */
  void requireWidth(int width) {
    if (width > widest) {
      throw surplus("the row has " + width + " values", false);
    }
  }

  /** What to throw for a value past the last column. */
  BadDataException surplus(int column, String value, long line) {
    return surplus(
        "value " + (column + 1) + ", " + quote(value) + ", is surplus",
        byName && (line == firstDataLine || fields.length <= TITLE_WIDTH));
  }

  private BadDataException surplus(String problem, boolean suspectsTitle) {
    return new BadDataException(
        "surplus-field",
        problem
            + (byName ? ": the header names " : ": the schema has ")
            + fields.length
            + (fields.length == 1 ? " column; " : " columns; ")
            + (suspectsTitle
                ? "if line " + header.line() + " is a title, set \"Lines to Skip\", or else "
                : "")
            + "quote the values that hold the separator, or check \"Value Separator\"");
  }
}
