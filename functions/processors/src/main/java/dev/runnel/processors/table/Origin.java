package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.processors.database.SqlArguments;
import dev.runnel.processors.database.SqlCommand;
import dev.runnel.processors.table.read.Bookmark;
import dev.runnel.processors.table.read.Query;
import dev.runnel.processors.table.read.Selection;
import dev.runnel.processors.table.read.Watermark;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.statement.Identifiers;
import dev.runnel.records.statement.SqlTemplate;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The table that a step fetches from, and the columns that say which of its rows are new. */
final class Origin {
  private static final String INITIAL_PREFIX = "initial.maxvalue.";
  private static final String BEFORE_FILTER = "SELECT 1 FROM t WHERE ";

  static final Property<Expression> TABLE =
      Property.expression("Table Name").describedAs("The table, as it is written in SQL.");

  static final Property<Expression> COLUMNS =
      Property.expression("Columns to Return")
          .describedAs("The columns to fetch, with commas between.")
          .withDefault("*");

  static final Property<Expression> WATERMARK =
      Property.expression("Maximum-value Columns")
          .describedAs(
              "Columns whose values only grow, the most significant first. With none, every row is fetched each time.")
          .withDefault("");

  static final Property<Optional<Expression>> FILTER =
      Property.expression("Additional WHERE clause")
          .alsoNamed("db-fetch-where-clause")
          .describedAs("A condition that the rows must also meet.")
          .optional();

  static final DynamicProperties<Expression> INITIAL =
      DynamicProperties.like(
              Property.expression(INITIAL_PREFIX + "column")
                  .describedAs(
                      "Until a position is saved, only rows beyond this value are fetched."))
          .named(name -> name.startsWith(INITIAL_PREFIX));

  static final List<Setting> PROPERTIES =
      List.of(
          DatabaseProperties.POOL,
          TABLE,
          COLUMNS,
          WATERMARK,
          FILTER,
          DatabaseProperties.DATABASE_TYPE,
          INITIAL);

  private final Config config;
  private final boolean trusted;
  private final Evaluated<String> table;
  private final Evaluated<String> columns;
  private final Evaluated<String> watermark;
  private final Optional<SqlTemplate> filter;
  private final Map<String, Expression> initial;

  /** A step without input has no attributes to guard against. */
  Origin(Config config, boolean takesInput) {
    this.config = config;
    trusted = !takesInput || config.host().allowsRawSql();
    table = names(TABLE);
    columns = names(COLUMNS);
    watermark = names(WATERMARK);
    filter = config.get(FILTER).map(this::compileFilter);
    initial = config.get(INITIAL);
  }

  private SqlTemplate compileFilter(Expression condition) {
    try {
      return SqlTemplate.compile(
          Expression.compile(BEFORE_FILTER + condition.source(), config.host().surroundings()),
          trusted);
    } catch (IllegalArgumentException e) {
      throw new ConfigException(FILTER, String.valueOf(e.getMessage()));
    }
  }

  /** SQL as it was typed or, if attributes have a hand in it, nothing but plain names. */
  Evaluated<String> names(Property<Expression> property) {
    Expression expression = config.get(property);
    boolean safe = trusted || expression.constant().isPresent();
    boolean several = !property.equals(TABLE);
    return attributes -> {
      String text = expression.evaluate(attributes).strip();
      List<String> names = several ? split(text) : List.of(text);
      if (!safe
          && !names.stream()
              .allMatch(name -> Identifiers.isPlain(name) || (several && name.equals("*")))) {
        throw new BadDataException(
            "not-a-name",
            "\"%s\" is %s; from an attribute, it may hold only plain names"
                .formatted(property.name(), BadDataException.quote(text)));
      }
      return text;
    };
  }

  private static List<String> split(String names) {
    return names.isEmpty()
        ? List.of()
        : Stream.of(names.split(",", -1)).map(String::strip).toList();
  }

  String table(Attributes attributes) {
    return table.of(attributes);
  }

  /** The source is the table, or what stands in for it. */
  Selection selection(String source, Attributes attributes) {
    String wanted = columns.of(attributes);
    SqlCommand condition =
        filter
            .map(template -> template.bind(attributes))
            .map(
                bound ->
                    new SqlCommand(
                        bound.sql().substring(BEFORE_FILTER.length()),
                        SqlArguments.of(bound, attributes)))
            .orElseGet(() -> new SqlCommand("", new SqlArguments(List.of())));
    return new Selection(source, wanted.isEmpty() ? "*" : wanted, condition);
  }

  Watermark watermark(Query query, Selection selection, Attributes attributes)
      throws SQLException, IOException {
    return new Watermark(query, selection, split(watermark.of(attributes)));
  }

  /**
   * Rows that attributes pick out have a position of their own, or one customer's fetch would hide
   * another's rows.
   */
  Bookmark bookmark(Watermark marked, Selection selection, Attributes attributes) {
    boolean varies =
        config
            .get(FILTER)
            .flatMap(Expression::variableNames)
            .filter(names -> !names.isEmpty())
            .isPresent();
    String values =
        selection.filter().arguments().all().stream()
            .map(SqlArguments.Argument::value)
            .toList()
            .toString();
    return new Bookmark(
        config.host().state(), table(attributes) + (varies ? values : ""), marked, config.zone());
  }

  /** The values to start from, by column. */
  Map<String, String> initial(Attributes attributes) {
    Map<String, String> values = new HashMap<>();
    initial.forEach(
        (name, value) ->
            values.put(name.substring(INITIAL_PREFIX.length()), value.evaluate(attributes)));
    return values;
  }
}
