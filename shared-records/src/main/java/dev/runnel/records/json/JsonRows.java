package dev.runnel.records.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.RowTemplate;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads objects as rows of a schema. Members that the schema lacks are passed over. */
final class JsonRows {
  private final Schema schema;
  private final RowTemplate template;
  private final String[] names;
  private final JsonValues.Reader[] readers;

  JsonRows(Schema schema, JsonValues values, Predicate<String> wanted) {
    this.schema = schema;
    template = new RowTemplate(schema);
    names = new String[schema.size()];
    readers = new JsonValues.Reader[schema.size()];
    for (int i = 0; i < readers.length; i++) {
      Field field = schema.field(i);
      names[i] = field.name();
      readers[i] = isUnread(field, values, wanted) ? JsonRows::skip : values.of(field.type());
    }
  }

  /** Whether a field's values need neither be made nor checked. */
  static boolean isUnread(Field field, JsonValues values, Predicate<String> wanted) {
    return !wanted.test(field.name()) && (values.inferred() || field.type() == Scalar.STRING);
  }

  private static @Nullable Object skip(JsonParser parser) throws IOException {
    parser.skipChildren();
    return parser.hasToken(JsonToken.VALUE_NULL) ? null : RowTemplate.UNREAD;
  }

  /** Reads the object that starts at the current token, and stops on its last token. */
  @Nullable Object[] read(JsonParser parser) throws IOException {
    @Nullable Object[] row = template.begin();
    int next = 0;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      int position = next < names.length && name.equals(names[next]) ? next : schema.indexOf(name);
      parser.nextToken();
      if (position < 0) {
        parser.skipChildren();
      } else {
        try {
          row[position] = readers[position].read(parser);
        } catch (BadDataException fault) {
          throw fault.inField(names[position]);
        }
        next = position + 1;
      }
    }
    return template.finish(row);
  }
}
