package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts records that stand back to back into chunks, by skipping over them to find their ends. */
final class DatumCutter implements RecordStream.Cutter {
  private static final int CHUNK_BYTES = 128 << 10;

  private final InputStream in;
  private final AvroLayout layout;
  private final AvroLayout.Decoder decoder;
  private long bytesLeft;
  private long nextRecord;
  private byte[] pending = new byte[0];

  /** Reads at most {@code size} bytes. */
  DatumCutter(
      InputStream in, long size, AvroLayout layout, AvroLayout.Decoder decoder, long firstRecord) {
    this.in = in;
    this.bytesLeft = size;
    this.layout = layout;
    this.decoder = decoder;
    this.nextRecord = firstRecord;
  }

  long nextRecord() {
    return nextRecord;
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    try {
      for (int wanted = CHUNK_BYTES; ; wanted = larger(wanted)) {
        fill(wanted);
        if (pending.length == 0) {
          return null;
        }
        Chunk chunk = wholeRecords();
        if (chunk != null) {
          return chunk;
        }
        if (bytesLeft == 0) {
          throw AvroFaults.truncated();
        }
      }
    } catch (BadDataException fault) {
      throw fault.at(AvroLayout.record(nextRecord));
    }
  }

  private static int larger(int size) {
    if (size >= AvroFaults.largest()) {
      throw AvroFaults.tooLarge("a record");
    }
    return (int) Math.min(2L * size, AvroFaults.largest());
  }

  private void fill(int wanted) throws IOException {
    int held = pending.length;
    int missing = (int) Math.min(wanted - held, bytesLeft);
    if (missing > 0) {
      pending = Arrays.copyOf(pending, held + missing);
      int read = in.readNBytes(pending, held, missing);
      bytesLeft -= read;
      if (read < missing) {
        pending = Arrays.copyOf(pending, held + read);
        bytesLeft = 0;
      }
    }
  }

  private @Nullable Chunk wholeRecords() {
    byte[] bytes = pending;
    AvroInput input = new AvroInput(bytes, bytes.length);
    long first = nextRecord;
    int end = 0;
    try {
      while (!input.atEnd() && end < CHUNK_BYTES) {
        layout.skip(input);
        if (input.position() == end) {
          throw AvroFaults.corrupt("the schema's records are empty, but the data is not");
        }
        end = input.position();
        nextRecord++;
      }
    } catch (AvroInput.Exhausted _) {
      // The record that is cut off starts the next chunk.
    }
    if (end == 0) {
      return null;
    }
    pending = Arrays.copyOfRange(bytes, end, bytes.length);
    int length = end;
    int count = (int) (nextRecord - first);
    return () -> decoder.decode(bytes, length, count, first);
  }
}
