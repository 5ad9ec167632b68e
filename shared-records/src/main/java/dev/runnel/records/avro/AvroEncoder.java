package dev.runnel.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.apache.avro.file.DataFileConstants;
import org.jspecify.annotations.Nullable;

/** Writes records as an Avro container file, or bare. Blocks are compressed in parallel too. */
public final class AvroEncoder implements RecordEncoder {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int BLOCK_RECORDS = 1 << 14;
  private static final int SPARE_BYTES = 256;

  private final AvroLayout layout;
  private final UnaryOperator<Batch> conform;
  private final @Nullable BlockCodec codec;
  private final Map<String, String> attributes;
  private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
  // Only a hint for the size of buffers, so threads may race on it.
  private int bytesPerRecord = 64;

  /**
   * Makes an encoder.
   *
   * @param conform takes batches to the layout's schema
   * @param codec for a container file; null for bare records
   */
  public AvroEncoder(
      AvroLayout layout,
      UnaryOperator<Batch> conform,
      @Nullable BlockCodec codec,
      Map<String, String> attributes) {
    this.layout = layout;
    this.conform = conform;
    this.codec = codec;
    this.attributes = attributes;
    ThreadLocalRandom.current().nextBytes(marker);
  }

  public boolean writesContainer() {
    return codec != null;
  }

  /** What a reader of the container file would get, without the file being made. */
  public RecordStream asRead(RecordStream records) {
    return records.map(layout.schema(), batch -> layout.roundTrip(conform.apply(batch)));
  }

  @Override
  public Map<String, String> attributes() {
    return attributes;
  }

  @Override
  public Block encode(Batch given) throws IOException {
    Batch batch = conform.apply(given);
    int expected = (int) Math.min((long) batch.size() * bytesPerRecord, 4 * BLOCK_BYTES);
    AvroOutput out = new AvroOutput(expected + SPARE_BYTES);
    if (codec == null) {
      for (int i = 0; i < batch.size(); i++) {
        write(batch, i, out);
      }
    } else {
      writeBlocks(batch, codec, new AvroOutput(Math.min(expected, BLOCK_BYTES) + SPARE_BYTES), out);
    }
    return new Block(out.bytes(), out.length(), batch.size());
  }

  private void writeBlocks(Batch batch, BlockCodec packing, AvroOutput plain, AvroOutput out)
      throws IOException {
    for (int next = 0; next < batch.size(); plain.clear()) {
      int count = 0;
      for (;
          next < batch.size() && plain.length() < BLOCK_BYTES && count < BLOCK_RECORDS;
          count++) {
        write(batch, next++, plain);
      }
      bytesPerRecord = plain.length() / count + 4;
      ByteBuffer packed = packing.compress(plain.bytes(), plain.length());
      out.writeInt(count);
      out.writeInt(packed.remaining());
      out.writeFixed(packed.array(), packed.arrayOffset() + packed.position(), packed.remaining());
      out.writeFixed(marker);
    }
  }

  private void write(Batch batch, int index, AvroOutput out) {
    try {
      layout.write(batch.row(index), out);
    } catch (BadDataException fault) {
      throw fault.at(batch.place(index));
    }
  }

  @Override
  public Document begin(OutputStream out) throws IOException {
    if (codec != null) {
      AvroOutput header = header(codec);
      out.write(header.bytes(), 0, header.length());
    }
    return new Document() {
      @Override
      public void append(Block block) throws IOException {
        out.write(block.bytes(), 0, block.length());
      }

      @Override
      public void finish() {}
    };
  }

  private AvroOutput header(BlockCodec packing) {
    byte[] schema = AvroSchemas.toText(layout.schema()).getBytes(UTF_8);
    AvroOutput header = new AvroOutput(schema.length + SPARE_BYTES);
    header.writeFixed(DataFileConstants.MAGIC);
    header.writeInt(2);
    header.writeString(DataFileConstants.SCHEMA);
    header.writeBytes(schema);
    header.writeString(DataFileConstants.CODEC);
    header.writeString(packing.avroName());
    header.writeInt(0);
    header.writeFixed(marker);
    return header;
  }
}
