package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.value.Mismatch;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An Avro schema, compiled for reading and writing its records. Safe to share between threads. */
public final class AvroLayout {
  /** Makes a batch of the given number of records, which fill the bytes exactly. */
  @FunctionalInterface
  interface Decoder {
    Batch decode(byte[] bytes, int length, int count, long firstRecord);
  }

  private final Schema schema;
  private final ValueReader[] readers;
  private final ValueReader[] skippers;
  private final ValueReader recordSkipper;
  private final ValueWriter.Row rowWriter;
  private final ValueWriter[] writers;
  private final boolean[] storedAsIs;

  private AvroLayout(org.apache.avro.Schema avro) {
    schema = AvroSchemas.fromAvro(avro);
    List<org.apache.avro.Schema> fields = SchemaLimits.children(avro);
    readers = ValueReader.each(fields, ValueReader::of);
    skippers = ValueReader.each(fields, ValueReader::skipping);
    recordSkipper = ValueReader.skipping(avro);
    rowWriter = new ValueWriter.Row(avro);
    writers = fields.stream().map(ValueWriter::new).toArray(ValueWriter[]::new);
    storedAsIs = new boolean[fields.size()];
    for (int i = 0; i < storedAsIs.length; i++) {
      storedAsIs[i] = isStoredAsIs(fields.get(i));
    }
  }

  /**
   * Compiles the JSON of an Avro record schema.
   *
   * @throws BadDataException if it is not one
   */
  public static AvroLayout parse(String text) {
    return new AvroLayout(AvroSchemas.parseAvro(text));
  }

  /** The schema of the rows that are read, and that are to be written. */
  public Schema schema() {
    return schema;
  }

  void write(@Nullable Object[] row, AvroOutput out) {
    rowWriter.write(row, out);
  }

  void skip(AvroInput in) {
    recordSkipper.read(in);
  }

  Decoder decoder(Predicate<String> wantedFields) {
    ValueReader[] fields = new ValueReader[readers.length];
    for (int i = 0; i < fields.length; i++) {
      boolean isWanted =
          wantedFields.test(schema.field(i).name())
              || schema.field(i).aliases().stream().anyMatch(wantedFields);
      fields[i] = isWanted ? readers[i] : skippers[i];
    }
    return (bytes, length, count, first) ->
        decode(fields, new AvroInput(bytes, length), count, first);
  }

  private Batch decode(ValueReader[] fields, AvroInput in, int count, long first) {
    Batch batch = new Batch(Place.Unit.RECORD, count);
    try {
      while (batch.size() < count) {
        batch.add(ValueReader.row(schema, fields, in), first + batch.size());
      }
      if (!in.atEnd()) {
        throw AvroFaults.corrupt("a block is longer than its records");
      }
      return batch;
    } catch (AvroInput.Exhausted _) {
      throw AvroFaults.corrupt("a record runs past its block").at(record(first + batch.size()));
    } catch (BadDataException fault) {
      throw fault.at(record(first + batch.size()));
    }
  }

  static Place record(long number) {
    return new Place(Place.Unit.RECORD, number);
  }

  private static boolean isStoredAsIs(org.apache.avro.Schema field) {
    List<org.apache.avro.Schema> types =
        field.isUnion() ? FromAvro.branches(field) : List.of(field);
    if (types.size() != 1 || Logical.of(types.getFirst()) != null) {
      return false;
    }
    return switch (types.getFirst().getType()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, BYTES, STRING -> true;
      default -> false;
    };
  }

  /**
   * Changes the rows, in place, into what writing and reading them would give. Only values that
   * might come back different, such as timestamps, make the trip. Text with half a character in it
   * is left for the next writer to refuse.
   */
  Batch roundTrip(Batch batch) {
    AvroOutput scratch = new AvroOutput(0);
    for (int r = 0; r < batch.size(); r++) {
      @Nullable Object[] row = batch.row(r);
      for (int i = 0; i < storedAsIs.length; i++) {
        try {
          Object value = row[i];
          if (value == null) {
            if (!schema.field(i).nullable()) {
              throw Mismatch.missing();
            }
          } else if (!storedAsIs[i]) {
            scratch.clear();
            writers[i].write(value, scratch);
            row[i] = readers[i].read(new AvroInput(scratch.bytes(), scratch.length()));
          }
        } catch (BadDataException fault) {
          throw fault.inField(schema.field(i).name()).at(batch.place(r));
        }
      }
    }
    return batch;
  }
}
