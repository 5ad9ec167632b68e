package dev.runnel.records.csv;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.csv.CsvOptions.FirstRow;
import dev.runnel.records.infer.Shape;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.RowTemplate;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV as records. The fields that are not {@code wanted} are checked, but may be left out.
 */
public final class CsvRecords {
  private final CsvOptions options;
  private final Conversions conversions;

  public CsvRecords(CsvOptions options, Conversions conversions) {
    this.options = options;
    this.conversions = conversions;
  }

  public RecordStream read(
      ByteSource source, Schema schema, FirstRow firstRow, Predicate<String> wanted)
      throws IOException {
    return opening(
        source,
        firstRow == FirstRow.DATA ? OptionalInt.of(schema.size()) : OptionalInt.empty(),
        file -> records(file, CsvLayout.of(file, schema, firstRow), schema, false, wanted));
  }

  /** Reads each column as text, under its name in the header. */
  public RecordStream readAsText(ByteSource source, Predicate<String> wanted) throws IOException {
    return opening(
        source,
        OptionalInt.empty(),
        file -> {
          CsvLayout layout = CsvLayout.ofOwnHeader(file);
          List<Field> fields = new ArrayList<>();
          for (String name : layout.header().fieldNames(options.allowsRepeatedNames())) {
            fields.add(Field.optional(name, Scalar.STRING));
          }
          return records(file, layout, Schema.of(fields), true, wanted);
        });
  }

  /** Reads the whole source once to find each column's type, and then as records. */
  public RecordStream readInferring(ByteSource source, Predicate<String> wanted)
      throws IOException {
    Schema schema = infer(source);
    return opening(
        source,
        OptionalInt.empty(),
        file -> records(file, CsvLayout.ofOwnHeader(file), schema, true, wanted));
  }

  private Schema infer(ByteSource source) throws IOException {
    try (CsvFile file = new CsvFile(source, options, OptionalInt.empty())) {
      CsvLayout layout = CsvLayout.ofOwnHeader(file);
      List<String> names = layout.header().fieldNames(options.allowsRepeatedNames());
      Shape all =
          Shape.of(
              chunks(
                  file,
                  0,
                  slice ->
                      PlainRows.read(
                              slice,
                              file.dialect(),
                              layout.header(),
                              () ->
                                  new CsvInference(
                                      names, layout, file.decimalMark(), conversions.dates()))
                          .shape()
                          .asBatch()));
      List<Field> fields = new ArrayList<>();
      for (String name : names) {
        fields.add(Field.optional(name, all.field(name).typeOfText()));
      }
      return Schema.of(fields);
    }
  }

  @FunctionalInterface
  private interface Opening {
    RecordStream from(CsvFile file) throws IOException;
  }

  private RecordStream opening(ByteSource source, OptionalInt columns, Opening opening)
      throws IOException {
    CsvFile file = new CsvFile(source, options, columns);
    try {
      return opening.from(file);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private RecordStream records(
      CsvFile file, CsvLayout layout, Schema schema, boolean inferred, Predicate<String> wanted) {
    CsvValues[] values = new CsvValues[schema.size()];
    for (int i = 0; i < values.length; i++) {
      Field field = schema.field(i);
      values[i] =
          new CsvValues(
              field.type(), wanted.test(field.name()), inferred, file.decimalMark(), conversions);
    }
    RowTemplate template = new RowTemplate(schema);
    return RecordStream.of(
        schema,
        chunks(
            file,
            schema.size(),
            slice ->
                PlainRows.read(
                        slice,
                        file.dialect(),
                        layout.header(),
                        () -> new Rows(slice, layout, schema, values, template))
                    .batch),
        file);
  }

  private static RecordStream.Cutter chunks(
      CsvFile file, int fields, Function<Slice, Batch> reading) {
    return () -> {
      Slice slice = file.next(fields);
      return slice == null ? null : (Chunk) () -> reading.apply(slice);
    };
  }

  /** Builds the records of one slice. */
  private static final class Rows implements CsvRows.Cells {
    private final CsvLayout layout;
    private final Schema schema;
    private final CsvValues[] values;
    private final RowTemplate template;
    private final Batch batch;
    private final boolean[] textColumns;
    private @Nullable Object[] row;

    Rows(Slice slice, CsvLayout layout, Schema schema, CsvValues[] values, RowTemplate template) {
      this.layout = layout;
      this.schema = schema;
      this.values = values;
      this.template = template;
      textColumns = new boolean[layout.columns()];
      for (int column = 0; column < textColumns.length; column++) {
        textColumns[column] =
            layout.fieldOf(column) >= 0 && values[layout.fieldOf(column)].isText();
      }
      batch = new Batch(Place.Unit.LINE, slice.lines());
      row = template.begin();
    }

    @Override
    public void cell(int column, char[] text, int from, int to, long line) {
      if (column >= layout.columns()) {
        throw layout.surplus(column, new String(text, from, to - from), line);
      }
      int position = layout.fieldOf(column);
      if (position >= 0) {
        try {
          row[position] = values[position].read(text, from, to);
        } catch (BadDataException fault) {
          throw fault.inField(schema.field(position).name());
        }
      }
    }

    @Override
    public boolean takesText(int column) {
      return textColumns.length > column && textColumns[column];
    }

    @Override
    public void text(int column, String value) {
      row[layout.fieldOf(column)] = value;
    }

    @Override
    public void endRow(int width, long line) {
      layout.requireWidth(width);
      batch.add(template.finish(row), line);
      row = template.begin();
    }
  }
}
