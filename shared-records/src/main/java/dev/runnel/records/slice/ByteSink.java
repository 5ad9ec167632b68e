package dev.runnel.records.slice;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.runnel.records.stream.RecordEncoder.Block;
import java.io.OutputStream;
import java.util.Arrays;

/** The growing bytes of one block of output. */
public final class ByteSink extends OutputStream {
  private static final int LONGEST_LONG = 20;

  private byte[] bytes;
  private int length;

  public ByteSink(int expectedSize) {
    bytes = new byte[expectedSize];
  }

  @Override
  public void write(int b) {
    reserve(1);
    bytes[length++] = (byte) b;
  }

  @Override
  public void write(byte[] more) {
    if (more.length == 1) {
      write(more[0]);
    } else {
      write(more, 0, more.length);
    }
  }

  @Override
  public void write(byte[] more, int offset, int count) {
    reserve(count);
    System.arraycopy(more, offset, bytes, length, count);
    length += count;
  }

  public void writeDigits(long number) {
    reserve(LONGEST_LONG);
    length = NumberOutput.outputLong(number, bytes, length);
  }

  /** Writes ASCII text, unless it has a character that is not ASCII or is marked in the table. */
  public boolean writeIfPlain(String text, boolean[] marked) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= marked.length || marked[c]) {
        return false;
      }
      bytes[length + i] = (byte) c;
    }
    length += text.length();
    return true;
  }

  private void reserve(int count) {
    if (bytes.length - length < count) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + count));
    }
  }

  public Block toBlock(int records) {
    return new Block(bytes, length, records);
  }
}
