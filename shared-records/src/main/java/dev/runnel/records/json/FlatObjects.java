package dev.runnel.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.RowTemplate;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.value.Converter;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for the commonest JSON: objects of plain scalars, one after another or in an array. It
 * judges nothing. At an escape, a nested value or any fault it gives up, and Jackson reads the
 * slice.
 */
final class FlatObjects {
  private enum Kind {
    TEXT,
    UNREAD,
    INT,
    LONG,
    /** A float, double or decimal. */
    FRACTION,
    OTHER
  }

  private final Schema schema;
  private final RowTemplate template;
  private final int longestString;
  private final byte[][] quotedNames;
  private final Kind[] kinds;
  private final Converter[] converters;

  FlatObjects(Schema schema, JsonValues values, Predicate<String> wanted, int longestString) {
    this.schema = schema;
    this.longestString = longestString;
    template = new RowTemplate(schema);
    quotedNames = new byte[schema.size()][];
    kinds = new Kind[schema.size()];
    converters = new Converter[schema.size()];
    for (int i = 0; i < kinds.length; i++) {
      Field field = schema.field(i);
      String name = new String(JsonStringEncoder.getInstance().quoteAsString(field.name()));
      quotedNames[i] = ('"' + name + '"').getBytes(UTF_8);
      kinds[i] = JsonRows.isUnread(field, values, wanted) ? Kind.UNREAD : kindOf(field.type());
      converters[i] = values.converter(field.type());
    }
  }

  private static Kind kindOf(DataType type) {
    if (type instanceof Scalar scalar) {
      return switch (scalar) {
        case STRING -> Kind.TEXT;
        case INT -> Kind.INT;
        case LONG -> Kind.LONG;
        case FLOAT, DOUBLE -> Kind.FRACTION;
        default -> Kind.OTHER;
      };
    }
    return type instanceof DataType.Decimal ? Kind.FRACTION : Kind.OTHER;
  }

  /** The slice's records, or null if it is not that plain. */
  @Nullable Batch read(Slice slice) {
    PlainTokens tokens = new PlainTokens(slice, longestString);
    Batch batch = new Batch(Place.Unit.LINE, slice.lines());
    try {
      boolean inArray = tokens.skip('[');
      while (tokens.skip('{')) {
        long line = tokens.line();
        @Nullable Object[] row = template.begin();
        if (!readMembers(tokens, row)) {
          return null;
        }
        batch.add(template.finish(row), line);
        if (inArray && !tokens.skip(',')) {
          return tokens.skip(']') && tokens.atEnd() ? batch : null;
        }
      }
      return !inArray && tokens.atEnd() ? batch : null;
    } catch (BadDataException _) {
      return null;
    }
  }

  private boolean readMembers(PlainTokens tokens, @Nullable Object[] row) {
    int next = 0;
    do {
      int position = next;
      if (next == quotedNames.length || !tokens.skip(quotedNames[next])) {
        String name = tokens.skip('"') ? tokens.restOfName() : null;
        if (name == null) {
          return false;
        }
        position = schema.indexOf(name);
      }
      Object value = tokens.skip(':') ? value(tokens, position) : PlainTokens.NOT_PLAIN;
      if (value instanceof PlainTokens.NotPlain) {
        return false;
      }
      if (position >= 0) {
        row[position] = value;
        next = position + 1;
      }
    } while (tokens.skip(','));
    return tokens.skip('}');
  }

  private @Nullable Object value(PlainTokens tokens, int position) {
    Kind kind = position < 0 ? Kind.UNREAD : kinds[position];
    if (tokens.skip('"')) {
      Object text = tokens.restOfString(kind != Kind.UNREAD);
      return kind == Kind.TEXT || kind == Kind.UNREAD || text instanceof PlainTokens.NotPlain
          ? text
          : converters[position].convert(text);
    }
    if (kind == Kind.INT || kind == Kind.LONG) {
      long whole = tokens.wholeNumber();
      if (whole != PlainTokens.NO_NUMBER) {
        return kind == Kind.LONG
            ? (Object) whole
            : whole == (int) whole ? (Object) (int) whole : PlainTokens.NOT_PLAIN;
      }
    }
    Object word = tokens.word();
    if (word == null || word instanceof PlainTokens.NotPlain) {
      return word;
    }
    return switch (kind) {
      case UNREAD -> RowTemplate.UNREAD;
      case TEXT -> word.toString();
      case INT, LONG, FRACTION -> converters[position].convert(word);
      case OTHER ->
          word instanceof Boolean ? converters[position].convert(word) : PlainTokens.NOT_PLAIN;
    };
  }
}
