package dev.runnel.processors.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.runnel.api.FlowFile;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.records.Place;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Records that pass no file format, so that a test sees exactly what a step read or wrote. */
final class Rows implements RecordReader {
  private Schema schema = Schema.of(List.of());
  private List<Object[]> rows = List.of();
  private int chunkSize;

  /** Sets what the reader gives. The field names have spaces between them. */
  Rows set(String names, Object[]... values) {
    return set(names, 100, List.of(values));
  }

  Rows set(String names, int rowsInChunk, List<Object[]> values) {
    schema = schema(names);
    rows = values;
    chunkSize = rowsInChunk;
    return this;
  }

  static Schema schema(String names) {
    return Schema.of(
        Stream.of(names.split(" "))
            .map(name -> Field.optional(name, DataType.Scalar.STRING))
            .toList());
  }

  static Object[] row(Object... values) {
    return values;
  }

  @Override
  public RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) {
    int[] next = {0};
    return RecordStream.of(
        schema,
        () -> {
          Batch batch = new Batch(Place.Unit.LINE, chunkSize);
          while (next[0] < rows.size() && batch.size() < chunkSize) {
            batch.add(rows.get(next[0]).clone(), ++next[0]);
          }
          return batch.size() == 0 ? null : () -> batch;
        },
        () -> {});
  }

  /** Writes each record as a line, with {@code |} between its values. */
  static RecordWriter writer() {
    return (_, _) ->
        new RecordEncoder() {
          @Override
          public Map<String, String> attributes() {
            return Map.of("mime.type", "text/plain");
          }

          @Override
          public Block encode(Batch batch) {
            StringBuilder lines = new StringBuilder();
            for (int i = 0; i < batch.size(); i++) {
              lines.append(line(batch.row(i))).append('\n');
            }
            byte[] bytes = lines.toString().getBytes(UTF_8);
            return new Block(bytes, bytes.length, batch.size());
          }

          @Override
          public Document begin(OutputStream out) {
            return new Document() {
              @Override
              public void append(Block block) throws IOException {
                out.write(block.bytes(), 0, block.length());
              }

              @Override
              public void finish() {}
            };
          }
        };
  }

  static String line(Object[] row) {
    return Stream.of(row)
        .map(
            value ->
                value instanceof byte[] bytes
                    ? HexFormat.of().formatHex(bytes)
                    : String.valueOf(value))
        .collect(joining("|"));
  }
}
