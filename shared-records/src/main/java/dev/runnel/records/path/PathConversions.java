package dev.runnel.records.path;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Dates;
import dev.runnel.records.expression.Encodings;
import dev.runnel.records.expression.Signature;
import dev.runnel.records.io.Text;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.time.DatePattern;
import dev.runnel.records.value.DateFormats;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of RecordPath that turn one type of value into another. */
final class PathConversions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "toDate(value, pattern, zone?)",
          "format(value, pattern, zone?)",
          "toString(value, charset)",
          "toBytes(value, charset)",
          "base64Encode(value)",
          "base64Decode(value)",
          "escapeJson(value)",
          "unescapeJson(value, asRecord?, recursively?)");

  private PathConversions() {}

  static Selector compile(PathCall call) {
    Operands operands = call.operands();
    return switch (call.name()) {
      case "toDate" -> toDate(call, operands.conversions().dates());
      case "format" -> format(call, operands.conversions().dates());
      case "toString" -> {
        Function<Selection, Charset> charset = call.prepared(1, PathConversions::charset);
        yield call.eachValue(
            _ -> Scalar.STRING,
            (value, at) ->
                value instanceof byte[] bytes
                    ? Text.decode(bytes, charset.apply(at))
                    : operands.conversions().text(value));
      }
      case "toBytes" -> {
        Function<Selection, Charset> charset = call.prepared(1, PathConversions::charset);
        yield call.eachValue(
            _ -> Scalar.BYTES, (value, at) -> Text.encode(operands.text(value), charset.apply(at)));
      }
      case "base64Encode" -> coding(call, Base64.getEncoder()::encode, Encodings::base64Encode);
      case "base64Decode" -> coding(call, Encodings::base64Decode, Encodings::base64Decode);
      case "escapeJson" ->
          call.eachValue(_ -> Scalar.STRING, (value, _) -> JsonValues.write(value, operands));
      case "unescapeJson" ->
          call.eachValue(
              _ -> null,
              (value, at) ->
                  JsonValues.read(operands.text(value), Boolean.parseBoolean(call.text(1, at))));
      default -> throw call.unknown();
    };
  }

  private static Function<Selection, DatePattern> pattern(PathCall call, DateFormats dates) {
    return call.prepared(1, (pattern, zone) -> Dates.pattern(pattern, zone, dates.zone()), 2);
  }

  private static Selector toDate(PathCall call, DateFormats dates) {
    Function<Selection, DatePattern> pattern = pattern(call, dates);
    return call.eachValue(
        _ -> Scalar.TIMESTAMP,
        (value, at) -> {
          if (value instanceof Temporal) {
            return dates.toInstant(value);
          }
          String text = call.operands().text(value);
          return text.isBlank() ? null : pattern.apply(at).parseInstant(text);
        });
  }

  private static Selector format(PathCall call, DateFormats dates) {
    Function<Selection, DatePattern> pattern = pattern(call, dates);
    return call.eachValue(
        _ -> Scalar.STRING,
        (value, at) ->
            switch (value) {
              case LocalDate day -> pattern.apply(at).format(day);
              case LocalTime time -> pattern.apply(at).format(time);
              case LocalDateTime local -> pattern.apply(at).format(local);
              case String text when text.isBlank() -> text;
              default -> pattern.apply(at).format(dates.toInstant(value));
            });
  }

  /** Bytes give bytes, and anything else gives text. */
  private static Selector coding(
      PathCall call, UnaryOperator<byte[]> onBytes, UnaryOperator<String> onText) {
    return call.eachValue(
        PathConversions::bytesOrText,
        (value, _) ->
            value instanceof byte[] bytes
                ? onBytes.apply(bytes)
                : onText.apply(call.operands().text(value)));
  }

  private static @Nullable DataType bytesOrText(DataType type) {
    if (type instanceof DataType.Choice) {
      return null;
    }
    return type == Scalar.BYTES ? type : Scalar.STRING;
  }

  private static Charset charset(String name) {
    try {
      Charset charset = Charset.forName(name);
      if (charset.canEncode()) {
        return charset;
      }
    } catch (IllegalArgumentException _) {
      // Refused below.
    }
    throw new IllegalArgumentException(
        BadDataException.quote(name) + " is not a character set; use a name such as UTF-8 or GBK");
  }
}
