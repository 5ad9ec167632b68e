package dev.runnel.processors.update;

import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.path.RecordPath;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Text with Expression Language. A number that it works out is not turned into text and back. */
final class LiteralReplacement implements Replacement {
  private final Expression expression;
  private final Map<String, RecordPath> paths = new HashMap<>();

  LiteralReplacement(Expression expression, Surroundings surroundings) {
    this.expression = expression;
    for (String path : expression.fieldPaths()) {
      try {
        paths.put(path, RecordPath.compile(path, surroundings));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("in the path \"" + path + "\" " + e.getMessage(), e);
      }
    }
  }

  @Override
  public Object valueFor(CurrentField field) {
    Object value = expression.evaluateTyped(field.withPaths(paths));
    return value == null ? "" : value;
  }

  @Override
  public Optional<DataType> type(Schema schema, RecordPath target) {
    return Optional.of(DataType.Scalar.STRING);
  }

  @Override
  public Optional<Set<String>> variableNames() {
    return expression.variableNames();
  }

  @Override
  public boolean isOrderSensitive() {
    return expression.isOrderSensitive();
  }
}
