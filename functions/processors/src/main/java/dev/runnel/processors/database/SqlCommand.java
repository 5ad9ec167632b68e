package dev.runnel.processors.database;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.statement.BoundSql;
import dev.runnel.records.statement.SqlTemplate;
import java.io.IOException;
import java.util.List;

/** The statement that a FlowFile stands for, with its arguments. */
public record SqlCommand(String sql, SqlArguments arguments) {
  private static final DataSize LONGEST = new DataSize(16 << 20);
  private static final SqlArguments NO_ARGUMENTS = new SqlArguments(List.of());

  /**
   * Compiles the value of a step's property.
   *
   * @throws ConfigException if it cannot be bound and the step does not allow raw SQL
   */
  public static SqlTemplate template(Config config, Property<?> property, Expression value) {
    try {
      return SqlTemplate.compile(value, config.host().allowsRawSql());
    } catch (IllegalArgumentException e) {
      throw new ConfigException(property, String.valueOf(e.getMessage()));
    }
  }

  /** From a template and the FlowFile's attributes. */
  public static SqlCommand of(SqlTemplate template, FlowFile flowFile) {
    BoundSql bound = template.bind(flowFile.attributes());
    return new SqlCommand(bound.sql(), SqlArguments.of(bound, flowFile.attributes()));
  }

  /** From the content, as UTF-8, and the {@code sql.args.N.*} attributes. */
  public static SqlCommand ofContent(FlowFile flowFile) throws IOException {
    if (flowFile.content().size() > LONGEST.bytes()) {
      throw new BadDataException(
          "too-large", "the statement is longer than " + LONGEST + "; split it into several");
    }
    String text = flowFile.content().text();
    String sql = text.startsWith("\uFEFF") ? text.substring(1) : text;
    if (sql.isBlank()) {
      throw new BadDataException(
          "invalid-sql", "the content is empty; send a statement, or set one on the step");
    }
    return new SqlCommand(
        sql, sql.indexOf('?') < 0 ? NO_ARGUMENTS : SqlArguments.read(flowFile.attributes()));
  }
}
