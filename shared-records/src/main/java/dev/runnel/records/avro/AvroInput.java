package dev.runnel.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.io.Text;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Reads Avro's primitives from an array. Unlike Avro's own decoder, it checks each length before
 * allocating for it, so that damaged data cannot exhaust the heap.
 */
final class AvroInput {
  /** The bytes ran out in the middle of a value. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exhausted() {
      super(null, null, false, false);
    }
  }

  private static final VarHandle FLOATS =
      MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int BYTES_PER_ITEM = 16;
  private static final int FEW_ITEMS = 1 << 17;

  private final byte[] bytes;
  private final int end;
  private int position;
  private long items;

  AvroInput(byte[] bytes, int end) {
    this.bytes = bytes;
    this.end = end;
  }

  int position() {
    return position;
  }

  boolean atEnd() {
    return position == end;
  }

  long readLong() {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[advance(1)];
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw AvroFaults.corrupt("a number is too long");
  }

  int readInt() {
    long value = readLong();
    if (value != (int) value) {
      throw AvroFaults.corrupt(value + " is too large for an int");
    }
    return (int) value;
  }

  /** The position of a union's branch or an enum's symbol. */
  int readIndex(int count) {
    long index = readLong();
    if (index < 0 || index >= count) {
      throw AvroFaults.corrupt("there is no alternative number " + index);
    }
    return (int) index;
  }

  boolean readBoolean() {
    byte value = bytes[advance(1)];
    if (value != 0 && value != 1) {
      throw AvroFaults.corrupt(value + " is not a boolean");
    }
    return value == 1;
  }

  float readFloat() {
    return (float) FLOATS.get(bytes, advance(Float.BYTES));
  }

  double readDouble() {
    return (double) DOUBLES.get(bytes, advance(Double.BYTES));
  }

  int readLength() {
    int length = readInt();
    if (length < 0) {
      throw AvroFaults.corrupt("a length is negative");
    }
    return length;
  }

  byte[] readBytes(int length) {
    int start = advance(length);
    return Arrays.copyOfRange(bytes, start, position);
  }

  String readString() {
    int start = advance(readLength());
    String text = new String(bytes, start, position - start, UTF_8);
    try {
      return text.indexOf('\uFFFD') < 0
          ? text
          : Text.decode(Arrays.copyOfRange(bytes, start, position), UTF_8);
    } catch (BadDataException _) {
      throw AvroFaults.corrupt("a string is not UTF-8");
    }
  }

  /** The number of items in the next part of an array or a map; 0 at its end. */
  int readItemCount() {
    long count = readLong();
    if (count < 0) {
      readLong(); // The part's size in bytes, for readers that skip it unchecked.
      count = -count;
    }
    // Asking for the heap's size is slow, and pointless for a few items.
    if (count < 0
        || (count > FEW_ITEMS - items && count > AvroFaults.largest() / BYTES_PER_ITEM - items)) {
      throw AvroFaults.tooLarge("an array or a map of " + count + " items");
    }
    items += count;
    return (int) count;
  }

  /** Moves on, and returns where from. */
  int advance(int count) {
    int start = position;
    if (count > end - start) {
      throw new Exhausted();
    }
    position = start + count;
    return start;
  }
}
