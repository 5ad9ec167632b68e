package dev.runnel.records.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiles types into readers of a parser's tokens. Values of the expected kind are read directly;
 * any other is read as it stands and left to {@link Conversions}, to convert or to refuse.
 *
 * @param inferred whether the types come from these very values, so that all are known to fit
 */
record JsonValues(Conversions conversions, boolean inferred) {
  /** Reads the value that starts at the current token, and stops on its last token. */
  @FunctionalInterface
  interface Reader {
    @Nullable Object read(JsonParser parser) throws IOException;
  }

  Reader of(DataType type) {
    Converter converter = converter(type);
    Reader general = parser -> converter.convert(untyped(parser));
    return switch (type) {
      case Scalar scalar -> scalar(scalar, converter, general);
      case DataType.Decimal _ -> spelt(converter, general);
      case DataType.Enumeration _ -> general;
      case DataType.ArrayOf array ->
          when(JsonToken.START_ARRAY, array(of(array.element())), general);
      case DataType.MapOf map -> when(JsonToken.START_OBJECT, map(of(map.value())), general);
      case DataType.RecordOf record -> {
        JsonRows rows = new JsonRows(record.schema(), this, _ -> true);
        yield when(
            JsonToken.START_OBJECT,
            parser -> new Struct(record.schema(), rows.read(parser)),
            general);
      }
      case DataType.Choice choice -> choice(choice, general);
    };
  }

  /** Compiled only if it is needed: for nested types, that would take the square of their depth. */
  Converter converter(DataType type) {
    if (inferred && type instanceof DataType.Decimal) {
      return value -> value == null ? null : Numbers.toDecimal(value);
    }
    if (type instanceof DataType.Choice choice && inferred) {
      List<DataType> scalars = choice.alternatives().stream().filter(t -> !isContainer(t)).toList();
      return conversions.to(new DataType.Choice(scalars));
    }
    return isContainer(type)
        ? value -> value == null ? null : conversions.to(type).convert(value)
        : conversions.to(type);
  }

  private static boolean isContainer(DataType type) {
    return type instanceof DataType.ArrayOf || isObject(type);
  }

  private static boolean isObject(DataType type) {
    return type instanceof DataType.RecordOf || type instanceof DataType.MapOf;
  }

  private static Reader scalar(Scalar type, Converter converter, Reader general) {
    return switch (type) {
      case STRING -> JsonValues::text;
      case INT, LONG, FLOAT, DOUBLE -> {
        Reader spelt = spelt(converter, general);
        yield parser ->
            parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                    && (type == Scalar.INT || type == Scalar.LONG)
                ? converter.convert(whole(parser))
                : spelt.read(parser);
      }
      default -> general;
    };
  }

  private static Reader spelt(Converter converter, Reader general) {
    return parser ->
        parser.currentToken().isNumeric()
            ? converter.convert(parser.getText())
            : general.read(parser);
  }

  private static @Nullable String text(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return Json.text(Json.tree(parser));
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  private static Reader when(JsonToken token, Reader expected, Reader otherwise) {
    return parser -> parser.hasToken(token) ? expected.read(parser) : otherwise.read(parser);
  }

  /** An array or object that only one alternative can take is read as that one. */
  private Reader choice(DataType.Choice choice, Reader general) {
    List<DataType> objects = choice.alternatives().stream().filter(JsonValues::isObject).toList();
    List<DataType> arrays =
        choice.alternatives().stream().filter(DataType.ArrayOf.class::isInstance).toList();
    Reader reader =
        objects.size() == 1
            ? when(JsonToken.START_OBJECT, of(objects.getFirst()), general)
            : general;
    return arrays.size() == 1 ? when(JsonToken.START_ARRAY, of(arrays.getFirst()), reader) : reader;
  }

  private static Reader array(Reader element) {
    return parser -> {
      List<@Nullable Object> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(element.read(parser));
      }
      return elements;
    };
  }

  private static Reader map(Reader member) {
    return parser -> {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        try {
          members.put(name, member.read(parser));
        } catch (BadDataException fault) {
          throw fault.inField(name);
        }
      }
      return members;
    };
  }

  private static @Nullable Object untyped(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> whole(parser);
      case VALUE_NUMBER_FLOAT -> Numbers.toDecimal(parser.getText());
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case START_ARRAY -> array(JsonValues::untyped).read(parser);
      case START_OBJECT -> map(JsonValues::untyped).read(parser);
      default -> null;
    };
  }

  private static Object whole(JsonParser parser) throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> (Object) parser.getIntValue();
      case LONG -> (Object) parser.getLongValue();
      default -> parser.getDecimalValue();
    };
  }
}
