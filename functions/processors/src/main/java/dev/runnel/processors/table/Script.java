package dev.runnel.processors.table;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.SqlCommand;
import dev.runnel.processors.table.read.Query;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.statement.SqlTemplate;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Statements with semicolons between them, each a template. */
record Script(List<SqlTemplate> statements) {
  static Script compile(Config config, Property<Optional<String>> property) {
    List<SqlTemplate> statements = new ArrayList<>();
    for (String source : split(config.get(property).orElse(""))) {
      try {
        statements.add(
            SqlCommand.template(
                config, property, Expression.compile(source, config.host().surroundings())));
      } catch (IllegalArgumentException e) {
        throw new ConfigException(property, String.valueOf(e.getMessage()));
      }
    }
    return new Script(statements);
  }

  /** Cuts at each semicolon that is outside quotes and has no backslash before it. */
  private static List<String> split(String text) {
    List<String> sources = new ArrayList<>();
    int start = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
        quote = quote == 0 ? c : 0;
      } else if (c == ';' && quote == 0 && !text.startsWith("\\", i - 1)) {
        sources.add(text.substring(start, i));
        start = i + 1;
      }
    }
    sources.add(text.substring(start));
    return sources.stream()
        .filter(source -> !source.isBlank())
        .map(source -> source.replace("\\;", ";"))
        .toList();
  }

  void run(Query query, FlowFile flowFile) throws SQLException {
    for (SqlTemplate statement : statements) {
      query.execute(SqlCommand.of(statement, flowFile)).close();
    }
  }
}
