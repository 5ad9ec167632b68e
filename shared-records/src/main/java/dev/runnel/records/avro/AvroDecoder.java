package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Memo;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.avro.file.DataFileConstants;

/** Reads Avro as records, and remembers the schemas that it has compiled. Safe to share. */
public final class AvroDecoder {
  private static final int BUFFER_BYTES = 1024;

  private final Memo<String, AvroLayout> layouts = new Memo<>(AvroLayout::parse);

  /** Whether the bytes start as a container file does, with its schema. */
  public static boolean isContainer(ByteSource source) throws IOException {
    try (InputStream in = source.open()) {
      return skipMagic(in);
    }
  }

  private static boolean skipMagic(InputStream in) throws IOException {
    return Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC);
  }

  /** The records of a container file. Fields that are not wanted are left null. */
  public RecordStream container(ByteSource source, Predicate<String> wantedFields)
      throws IOException {
    long size = source.size();
    InputStream in = new BufferedInputStream(source.open(), BUFFER_BYTES);
    try {
      if (!skipMagic(in)) {
        throw new BadDataException(
            "malformed-avro",
            "the content is not an Avro file with its schema in it; for bare records, give the"
                + " reader their schema");
      }
      ContainerCutter cutter = new ContainerCutter(in, size, layouts::get, wantedFields);
      return RecordStream.of(cutter.layout().schema(), cutter, in);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** Records that stand back to back, with no header. */
  public RecordStream datums(ByteSource source, Schema schema, Predicate<String> wantedFields)
      throws IOException {
    AvroLayout layout = layouts.get(AvroSchemas.toText(schema));
    long size = source.size();
    InputStream in = source.open();
    return RecordStream.of(
        schema, new DatumCutter(in, size, layout, layout.decoder(wantedFields), 1), in);
  }
}
