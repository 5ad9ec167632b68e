package dev.runnel.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a container file into chunks. A block of the usual size is one chunk, which is expanded and
 * decoded on any thread; a large one is cut further.
 */
final class ContainerCutter implements RecordStream.Cutter {
  private static final int LARGE_BYTES = 256 << 10;
  private static final int LARGE_COUNT = 1 << 14;

  private record LargeBlock(DatumCutter cutter, long endRecord) {}

  private final InputStream in;
  private final long fileSize;
  private final BinaryDecoder numbers;
  private final AvroLayout layout;
  private final AvroLayout.Decoder decoder;
  private final BlockCodec codec;
  private final byte[] marker;
  private long nextRecord = 1;
  private @Nullable LargeBlock large;

  /** Reads the header. The stream supports marks, and stands just after the magic bytes. */
  ContainerCutter(
      InputStream in,
      long fileSize,
      Function<String, AvroLayout> layouts,
      Predicate<String> wantedFields)
      throws IOException {
    this.in = in;
    this.fileSize = fileSize;
    numbers = DecoderFactory.get().directBinaryDecoder(in, null);
    String schema = null;
    String codecName = DataFileConstants.NULL_CODEC;
    for (long count = readEntryCount(); count > 0; count = readEntryCount()) {
      for (long i = 0; i < count; i++) {
        String key = new String(readBytes(readSize()), UTF_8);
        String value = new String(readBytes(readSize()), UTF_8);
        schema = key.equals(DataFileConstants.SCHEMA) ? value : schema;
        codecName = key.equals(DataFileConstants.CODEC) ? value : codecName;
      }
    }
    if (schema == null) {
      throw AvroFaults.corrupt("the header has no schema");
    }
    marker = readBytes(DataFileConstants.SYNC_SIZE);
    codec = BlockCodec.named(codecName);
    layout = layouts.apply(schema);
    decoder = layout.decoder(wantedFields);
  }

  AvroLayout layout() {
    return layout;
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    try {
      Chunk chunk = null;
      while (chunk == null && (large != null || !atEnd())) {
        chunk = large != null ? partOf(large) : startBlock();
      }
      return chunk;
    } catch (BadDataException fault) {
      throw fault.at(AvroLayout.record(nextRecord));
    }
  }

  /** The next block; null if it is a large one. */
  private @Nullable Chunk startBlock() throws IOException {
    long count = readLong();
    long size = readSize();
    long first = nextRecord;
    if (count < 0) {
      throw AvroFaults.corrupt("a block has " + count + " records");
    }
    if (size > LARGE_BYTES || count > LARGE_COUNT) {
      DatumCutter cutter =
          codec == BlockCodec.NULL
              ? new DatumCutter(in, size, layout, decoder, first)
              : new DatumCutter(
                  codec.open(readBytes(size)), Long.MAX_VALUE, layout, decoder, first);
      large = new LargeBlock(cutter, first + count);
      return null;
    }
    byte[] block = readBytes(size);
    endBlock(first + count);
    return () -> {
      try {
        byte[] plain = codec.expand(block);
        return decoder.decode(plain, plain.length, (int) count, first);
      } catch (BadDataException fault) {
        throw fault.at(AvroLayout.record(first));
      }
    };
  }

  private @Nullable Chunk partOf(LargeBlock block) throws IOException {
    Chunk chunk = block.cutter.next();
    if (chunk == null) {
      if (block.cutter.nextRecord() != block.endRecord) {
        throw AvroFaults.corrupt("a block does not have as many records as it says");
      }
      large = null;
      endBlock(block.endRecord);
    }
    return chunk;
  }

  private void endBlock(long endRecord) throws IOException {
    if (!Arrays.equals(readBytes(marker.length), marker)) {
      throw AvroFaults.corrupt("a block does not end in the file's marker");
    }
    nextRecord = endRecord;
  }

  private boolean atEnd() throws IOException {
    in.mark(1);
    boolean atEnd = in.read() < 0;
    in.reset();
    return atEnd;
  }

  private long readEntryCount() throws IOException {
    long count = readLong();
    if (count < 0) {
      readSize();
    }
    return count < 0 ? -count : count;
  }

  private long readSize() throws IOException {
    long size = readLong();
    if (size < 0) {
      throw AvroFaults.corrupt("a length is negative");
    }
    if (size > fileSize) {
      throw AvroFaults.truncated();
    }
    return size;
  }

  private long readLong() throws IOException {
    try {
      return numbers.readLong();
    } catch (EOFException _) {
      throw AvroFaults.truncated();
    } catch (InvalidNumberEncodingException _) {
      throw AvroFaults.corrupt("a number is too long");
    }
  }

  private byte[] readBytes(long size) throws IOException {
    if (size > LARGE_BYTES && size > AvroFaults.largest()) {
      throw AvroFaults.tooLarge("a block");
    }
    byte[] bytes = new byte[(int) size];
    if (in.readNBytes(bytes, 0, bytes.length) < size) {
      throw AvroFaults.truncated();
    }
    return bytes;
  }
}
