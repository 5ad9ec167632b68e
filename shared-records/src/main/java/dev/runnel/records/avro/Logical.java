package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One of Avro's logical types: our type for it, and the ways from and to the stored value. */
record Logical(DataType type, UnaryOperator<Object> fromStored, UnaryOperator<Object> toStored) {
  private static final long MILLIS = 1_000;
  private static final long MICROS = 1_000_000;
  private static final long NANOS = 1_000_000_000;

  /** Null if the schema has no logical type that we know, so that its stored type counts. */
  static @Nullable Logical of(Schema schema) {
    LogicalType logical = schema.getLogicalType();
    if (logical instanceof LogicalTypes.Decimal decimal) {
      return decimal(new DataType.Decimal(decimal.getPrecision(), decimal.getScale()), schema);
    }
    return switch (logical == null ? "" : logical.getName()) {
      case "date" ->
          new Logical(
              Scalar.DATE,
              days -> LocalDate.ofEpochDay((Integer) days),
              date -> Math.toIntExact(((LocalDate) date).toEpochDay()));
      case "time-millis" ->
          new Logical(
              Scalar.TIME,
              millis -> LocalTime.ofNanoOfDay((Integer) millis * (NANOS / MILLIS)),
              time -> (int) (((LocalTime) time).toNanoOfDay() / (NANOS / MILLIS)));
      case "time-micros" ->
          new Logical(
              Scalar.TIME,
              micros -> LocalTime.ofNanoOfDay(Math.multiplyExact((Long) micros, NANOS / MICROS)),
              time -> ((LocalTime) time).toNanoOfDay() / (NANOS / MICROS));
      case "timestamp-millis" -> timestamp(MILLIS);
      case "timestamp-micros" -> timestamp(MICROS);
      case "timestamp-nanos" -> timestamp(NANOS);
      case "local-timestamp-millis" -> localTimestamp(MILLIS);
      case "local-timestamp-micros" -> localTimestamp(MICROS);
      case "local-timestamp-nanos" -> localTimestamp(NANOS);
      case "uuid" -> uuid(schema.getType() == Schema.Type.FIXED);
      default -> null;
    };
  }

  private static Logical timestamp(long perSecond) {
    return new Logical(
        Scalar.TIMESTAMP,
        count -> instant((Long) count, perSecond),
        instant -> count((Instant) instant, perSecond));
  }

  private static Logical localTimestamp(long perSecond) {
    return new Logical(
        Scalar.LOCAL_TIMESTAMP,
        count -> LocalDateTime.ofInstant(instant((Long) count, perSecond), ZoneOffset.UTC),
        local -> count(((LocalDateTime) local).toInstant(ZoneOffset.UTC), perSecond));
  }

  private static Instant instant(long count, long perSecond) {
    return Instant.ofEpochSecond(count / perSecond, count % perSecond * (NANOS / perSecond));
  }

  private static long count(Instant instant, long perSecond) {
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), perSecond),
        instant.getNano() / (NANOS / perSecond));
  }

  private static Logical uuid(boolean asBytes) {
    Converter parser = Conversions.in(ZoneOffset.UTC).to(Scalar.UUID);
    return new Logical(
        Scalar.UUID,
        stored -> {
          Object id = parser.convert(stored);
          if (id == null) {
            throw new BadDataException("wrong-type", "a uuid is blank; correct it at its source");
          }
          return id;
        },
        id -> asBytes ? bytes((UUID) id) : id.toString());
  }

  private static byte[] bytes(UUID id) {
    return ByteBuffer.allocate(2 * Long.BYTES)
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .array();
  }

  private static Logical decimal(DataType.Decimal type, Schema schema) {
    if (type.scale() > Numbers.MOST_DIGITS) {
      throw new IllegalArgumentException("a decimal's scale is over " + Numbers.MOST_DIGITS);
    }
    int width = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : 0;
    return new Logical(
        type,
        stored -> {
          byte[] bytes = (byte[]) stored;
          if (bytes.length > Numbers.MOST_DIGITS) {
            throw new ArithmeticException();
          }
          return new BigDecimal(
              bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes), type.scale());
        },
        number -> widened(Numbers.toDecimal(number, type).unscaledValue().toByteArray(), width));
  }

  private static byte[] widened(byte[] twosComplement, int width) {
    int padding = width - twosComplement.length;
    if (padding <= 0) {
      return twosComplement;
    }
    byte[] wide = new byte[width];
    Arrays.fill(wide, 0, padding, (byte) (twosComplement[0] >> 7));
    System.arraycopy(twosComplement, 0, wide, padding, twosComplement.length);
    return wide;
  }
}
