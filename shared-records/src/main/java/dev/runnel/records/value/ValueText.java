package dev.runnel.records.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.runnel.records.io.Text;
import dev.runnel.records.schema.Struct;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Any value as text, with every digit. Arrays are {@code [a, b]}; records and maps are JSON. */
record ValueText(DateFormats dates) {
  String of(Object value) {
    return switch (value) {
      case String text -> text;
      case BigDecimal number ->
          Math.abs((long) number.scale()) > Numbers.MOST_DIGITS
              ? number.toString()
              : number.toPlainString();
      case Number number -> number.toString();
      case Temporal temporal -> dates.format(temporal);
      case byte[] bytes -> Text.decode(bytes, UTF_8);
      case List<?> elements -> {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        elements.forEach(element -> text.add(element == null ? "null" : of(element)));
        yield text.toString();
      }
      case Struct _, Map<?, ?> _ -> json(value);
      default -> value.toString();
    };
  }

  private String json(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case Number _, Boolean _ -> of(value);
      case List<?> elements -> {
        StringJoiner text = new StringJoiner(",", "[", "]");
        elements.forEach(element -> text.add(json(element)));
        yield text.toString();
      }
      case Map<?, ?> entries -> {
        StringJoiner text = new StringJoiner(",", "{", "}");
        entries.forEach((key, member) -> text.add(json(key) + ':' + json(member)));
        yield text.toString();
      }
      case Struct record -> {
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (int i = 0; i < record.values().length; i++) {
          text.add(json(record.schema().field(i).name()) + ':' + json(record.values()[i]));
        }
        yield text.toString();
      }
      default -> '"' + new String(JsonStringEncoder.getInstance().quoteAsString(of(value))) + '"';
    };
  }
}
