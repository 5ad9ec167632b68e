package dev.runnel.processors.query;

import dev.runnel.api.Attributes;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.expression.Variables;
import dev.runnel.records.sql.Query;
import dev.runnel.records.sql.QueryEngine;
import dev.runnel.records.statement.BoundSql;
import dev.runnel.records.statement.SqlTemplate;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SQL of one property, whose expressions become parameters. */
final class QueryTemplate {
  private static final String STAND_IN = "7391640285";

  private final SqlTemplate template;
  private final QueryEngine engine;

  /**
   * Compiles the SQL, and checks its syntax with a stand-in for each expression.
   *
   * @throws IllegalArgumentException if it cannot be bound
   * @throws BadDataException if it is not a query
   */
  QueryTemplate(Expression sql, boolean rawAllowed, Clock clock) {
    template = SqlTemplate.compile(sql, rawAllowed);
    engine = new QueryEngine(clock);
    if (!rawAllowed || sql.constant().isPresent()) {
      prepare(sampleOf(sql));
    }
  }

  /**
   * The statement for expressions that all give one number. Where that is a name, a name is put.
   */
  private static BoundSql sampleOf(Expression sql) {
    Expression.Part standIn =
        new Expression.Embedded(Expression.compile("${x}", Surroundings.utc()));
    List<Expression.Part> parts =
        sql.parts().stream()
            .map(part -> part instanceof Expression.Embedded ? standIn : part)
            .toList();
    BoundSql sample = SqlTemplate.compile(parts, true).bind(Variables.of(Map.of("x", STAND_IN)));
    return new BoundSql(sample.sql().replace(STAND_IN, "x"), sample.parameters());
  }

  Query bind(Attributes attributes) {
    return prepare(template.bind(attributes));
  }

  private Query prepare(BoundSql bound) {
    List<@Nullable Object> values = new ArrayList<>();
    for (BoundSql.Parameter parameter : bound.parameters()) {
      values.add(
          switch (parameter) {
            case BoundSql.TextValue(String text) -> text;
            case BoundSql.NumberValue(BigDecimal number) -> asLiteral(number);
            case BoundSql.NullValue _ -> null;
            case BoundSql.UserMarker _ ->
                throw new BadDataException(
                    "invalid-query",
                    "the SQL has a ? that nothing fills; write an expression such as ${name}");
          });
    }
    return engine.prepare(bound.sql(), values);
  }

  /** The number in the type that it would have if it were typed into the SQL. */
  private static Object asLiteral(BigDecimal number) {
    if (number.scale() > 0 || number.toBigInteger().bitLength() >= Long.SIZE) {
      return number;
    }
    long whole = number.longValue();
    return whole == (int) whole ? (Object) (int) whole : (Object) whole;
  }
}
