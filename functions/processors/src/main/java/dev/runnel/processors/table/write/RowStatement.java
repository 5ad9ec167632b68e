package dev.runnel.processors.table.write;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL for one row.
 *
 * @param parameters for each {@code ?}, the position of its value in the row
 */
public record RowStatement(String sql, List<Integer> parameters) {
  void bind(PreparedStatement statement, RowPlan plan, @Nullable Object[] row) throws SQLException {
    for (int i = 0; i < parameters.size(); i++) {
      int position = parameters.get(i);
      plan.table().dialect().bind(statement, i + 1, plan.columns().get(position), row[position]);
    }
  }
}
