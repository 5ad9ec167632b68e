package dev.runnel.records.sql.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.Place;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rows as bytes, for a file that only this process reads back. */
final class RowCodec {
  private enum Tag {
    NULL,
    TRUE,
    FALSE,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BYTES,
    DATE,
    TIME,
    INSTANT,
    DATE_TIME,
    UUID,
    LIST,
    MAP,
    STRUCT
  }

  private static final List<Tag> TAGS = List.of(Tag.values());

  private final List<Schema> schemas = new ArrayList<>();

  /** Writes the row, which takes no more than twice its {@link Row#size}. */
  void write(Row row, ByteBuffer out) {
    out.put((byte) (row.place().unit() == Place.Unit.LINE ? 1 : 0)).putLong(row.place().number());
    writeAll(row.values(), out);
  }

  Row read(ByteBuffer in) {
    Place place = new Place(in.get() == 1 ? Place.Unit.LINE : Place.Unit.RECORD, in.getLong());
    return new Row(readAll(in), place);
  }

  private void writeAll(@Nullable Object[] values, ByteBuffer out) {
    out.putInt(values.length);
    for (Object value : values) {
      writeValue(value, out);
    }
  }

  private void writeValue(@Nullable Object value, ByteBuffer out) {
    switch (value) {
      case null -> tag(Tag.NULL, out);
      case String text -> writeBytes(text.getBytes(UTF_8), tag(Tag.STRING, out));
      case Integer number -> tag(Tag.INT, out).putInt(number);
      case Long number -> tag(Tag.LONG, out).putLong(number);
      case Double number -> tag(Tag.DOUBLE, out).putDouble(number);
      case Float number -> tag(Tag.FLOAT, out).putFloat(number);
      case Boolean flag -> tag(flag ? Tag.TRUE : Tag.FALSE, out);
      case BigDecimal number ->
          writeBytes(
              number.unscaledValue().toByteArray(), tag(Tag.DECIMAL, out).putInt(number.scale()));
      case byte[] bytes -> writeBytes(bytes, tag(Tag.BYTES, out));
      case LocalDate date -> tag(Tag.DATE, out).putLong(date.toEpochDay());
      case LocalTime time -> tag(Tag.TIME, out).putLong(time.toNanoOfDay());
      case Instant at -> tag(Tag.INSTANT, out).putLong(at.getEpochSecond()).putInt(at.getNano());
      case LocalDateTime at ->
          tag(Tag.DATE_TIME, out)
              .putLong(at.toLocalDate().toEpochDay())
              .putLong(at.toLocalTime().toNanoOfDay());
      case UUID id ->
          tag(Tag.UUID, out)
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits());
      case List<?> list -> writeAll(list.toArray(), tag(Tag.LIST, out));
      case Map<?, ?> map -> {
        writeAll(map.keySet().toArray(), tag(Tag.MAP, out));
        writeAll(map.values().toArray(), out);
      }
      case Struct struct ->
          writeAll(struct.values(), tag(Tag.STRUCT, out).putInt(numberOf(struct.schema())));
      default -> throw new IllegalArgumentException("not a record value: " + value.getClass());
    }
  }

  private int numberOf(Schema schema) {
    if (!schemas.contains(schema)) {
      schemas.add(schema);
    }
    return schemas.indexOf(schema);
  }

  private static ByteBuffer tag(Tag tag, ByteBuffer out) {
    return out.put((byte) TAGS.indexOf(tag));
  }

  private static void writeBytes(byte[] bytes, ByteBuffer out) {
    out.putInt(bytes.length).put(bytes);
  }

  private @Nullable Object[] readAll(ByteBuffer in) {
    @Nullable Object[] values = new Object[in.getInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readValue(in);
    }
    return values;
  }

  private @Nullable Object readValue(ByteBuffer in) {
    return switch (TAGS.get(in.get())) {
      case NULL -> null;
      case TRUE -> true;
      case FALSE -> false;
      case INT -> in.getInt();
      case LONG -> in.getLong();
      case FLOAT -> in.getFloat();
      case DOUBLE -> in.getDouble();
      case DECIMAL -> {
        int scale = in.getInt();
        yield new BigDecimal(new BigInteger(readBytes(in)), scale);
      }
      case STRING -> new String(readBytes(in), UTF_8);
      case BYTES -> readBytes(in);
      case DATE -> LocalDate.ofEpochDay(in.getLong());
      case TIME -> LocalTime.ofNanoOfDay(in.getLong());
      case INSTANT -> Instant.ofEpochSecond(in.getLong(), in.getInt());
      case DATE_TIME ->
          LocalDate.ofEpochDay(in.getLong()).atTime(LocalTime.ofNanoOfDay(in.getLong()));
      case UUID -> new UUID(in.getLong(), in.getLong());
      case LIST -> new ArrayList<>(Arrays.asList(readAll(in)));
      case MAP -> {
        @Nullable Object[] keys = readAll(in);
        @Nullable Object[] values = readAll(in);
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.length; i++) {
          map.put(keys[i], values[i]);
        }
        yield map;
      }
      case STRUCT -> new Struct(schemas.get(in.getInt()), readAll(in));
    };
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}
