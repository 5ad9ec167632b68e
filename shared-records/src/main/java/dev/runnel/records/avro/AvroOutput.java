package dev.runnel.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.slice.Bytes;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** Collects Avro's primitives in an array that grows. */
final class AvroOutput {
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes;
  private int length;

  AvroOutput(int capacity) {
    bytes = new byte[capacity];
  }

  /** The array itself, of which the first {@link #length} bytes count. */
  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  void clear() {
    length = 0;
  }

  void writeBoolean(boolean value) {
    reserve(1);
    length += BinaryData.encodeBoolean(value, bytes, length);
  }

  void writeInt(int value) {
    reserve(LONGEST_NUMBER);
    length += BinaryData.encodeInt(value, bytes, length);
  }

  void writeLong(long value) {
    reserve(LONGEST_NUMBER);
    length += BinaryData.encodeLong(value, bytes, length);
  }

  void writeFloat(float value) {
    reserve(Float.BYTES);
    length += BinaryData.encodeFloat(value, bytes, length);
  }

  void writeDouble(double value) {
    reserve(Double.BYTES);
    length += BinaryData.encodeDouble(value, bytes, length);
  }

  void writeString(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    // Half of a surrogate pair has become a question mark.
    if (Bytes.indexOf(encoded, 0, encoded.length, '?') < encoded.length
        && !text.equals(new String(encoded, UTF_8))) {
      throw new BadDataException(
          "wrong-character-set",
          "the text holds half of a character; check what cut or escaped it");
    }
    writeBytes(encoded);
  }

  void writeBytes(byte[] value) {
    writeInt(value.length);
    writeFixed(value);
  }

  void writeFixed(byte[] value) {
    writeFixed(value, 0, value.length);
  }

  void writeFixed(byte[] value, int offset, int count) {
    reserve(count);
    System.arraycopy(value, offset, bytes, length, count);
    length += count;
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, count), 2 * bytes.length));
    }
  }
}
