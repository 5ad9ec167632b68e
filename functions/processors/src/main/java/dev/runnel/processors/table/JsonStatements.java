package dev.runnel.processors.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.api.content.Content;
import dev.runnel.processors.database.SqlArguments;
import dev.runnel.processors.database.SqlArguments.Argument;
import dev.runnel.processors.database.SqlCommand;
import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.SqlText;
import dev.runnel.processors.table.catalog.Table;
import dev.runnel.processors.table.write.Destination;
import dev.runnel.processors.table.write.Operation;
import dev.runnel.processors.table.write.RowPlan;
import dev.runnel.processors.table.write.RowStatement;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects, alone or in arrays, as statements for one table. */
final class JsonStatements {
  private static final int MOST_SHAPES = 1000;

  /** Takes each statement, with its number from 0. */
  @FunctionalInterface
  interface Taker {
    void take(SqlCommand command, long index) throws IOException;
  }

  private record Shape(RowPlan plan, RowStatement statement) {}

  private final Destination destination;
  private final Table table;
  private final Operation operation;
  private final Map<List<String>, Shape> shapes = new HashMap<>();

  JsonStatements(Destination destination, Table table, Operation operation) {
    this.destination = destination;
    this.table = table;
    this.operation = operation;
  }

  /** Returns how many there are. Only one object is in memory at a time. */
  long read(Content content, Taker taker) throws IOException {
    try (InputStream in = content.open()) {
      return Json.read(Json.factory().createParser(in), parser -> read(parser, taker));
    }
  }

  private long read(JsonParser parser, Taker taker) throws IOException {
    if (parser.nextToken() == null) {
      throw Json.noDocument();
    }
    long count = 0;
    for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
      if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
        JsonNode object = Json.tree(parser);
        SqlCommand command;
        try {
          command = command(object);
        } catch (BadDataException fault) {
          throw fault.at(new Place(Place.Unit.RECORD, count + 1));
        }
        taker.take(command, count++);
      }
    }
    return count;
  }

  private SqlCommand command(JsonNode object) {
    if (!object.isObject()) {
      throw new BadDataException(
          "not-an-object", "this JSON value is not an object; send objects, or an array of them");
    }
    if (shapes.size() > MOST_SHAPES) {
      shapes.clear();
    }
    Shape shape =
        shapes.computeIfAbsent(
            object.propertyStream().map(Map.Entry::getKey).toList(), this::shape);
    @Nullable Object[] row = shape.plan().row(elements(object).toArray());
    List<Argument> arguments = new ArrayList<>();
    for (int position : shape.statement().parameters()) {
      arguments.add(argument(shape.plan().columns().get(position), row[position]));
    }
    return new SqlCommand(shape.statement().sql(), new SqlArguments(arguments));
  }

  private Shape shape(List<String> names) {
    Schema schema =
        Schema.of(
            names.stream().map(name -> Field.optional(name, DataType.Scalar.STRING)).toList());
    RowPlan plan = destination.plan(table, schema, operation);
    return new Shape(
        plan,
        plan.statement()
            .orElseThrow(
                () ->
                    new BadDataException(
                        "no-such-statement",
                        "this database has no one statement for "
                            + operation
                            + " by these keys; use PutDatabaseRecord")));
  }

  private static List<@Nullable Object> elements(JsonNode container) {
    List<@Nullable Object> elements = new ArrayList<>(container.size());
    container.forEach(element -> elements.add(value(element)));
    return elements;
  }

  private static @Nullable Object value(JsonNode node) {
    return switch (node.getNodeType()) {
      case NULL, MISSING -> null;
      case BOOLEAN -> node.booleanValue();
      case NUMBER -> node.decimalValue();
      case ARRAY -> elements(node);
      case OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        node.properties().forEach(member -> members.put(member.getKey(), value(member.getValue())));
        yield members;
      }
      case STRING, BINARY, POJO -> node.asText();
    };
  }

  private Argument argument(Column column, @Nullable Object value) {
    int type =
        switch (value) {
          case null ->
              column.type(table.dialect()) == DataType.Scalar.STRING
                  ? Types.VARCHAR
                  : column.jdbcType();
          case Integer _ -> Types.INTEGER;
          case Long _ -> Types.BIGINT;
          case Double _ -> Types.DOUBLE;
          case BigDecimal _ -> Types.DECIMAL;
          case OffsetDateTime _ -> Types.TIMESTAMP_WITH_TIMEZONE;
          case String _, List<?> _ -> Types.VARCHAR;
          default -> column.jdbcType();
        };
    return value instanceof byte[] bytes
        ? new Argument(type, Base64.getEncoder().encodeToString(bytes), "base64")
        : new Argument(type, value == null ? null : SqlText.of(value), null);
  }
}
