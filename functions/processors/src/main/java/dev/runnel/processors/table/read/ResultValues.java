package dev.runnel.processors.table.read;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JDBC results through {@code java.time}, which no default zone can shift. */
public final class ResultValues {
  /** Reads one column of the current row. */
  @FunctionalInterface
  public interface Getter {
    @Nullable Object get(ResultSet row, int index) throws SQLException;
  }

  private ResultValues() {}

  /** Gives values of the column's {@link Column#type}. */
  public static Getter getter(Column column, Dialect dialect) {
    return switch (column.type(dialect)) {
      case Scalar.BOOLEAN ->
          dialect == Dialect.MYSQL
              ? ResultValues::zeroOrOne
              : (row, i) -> orNull(row.getBoolean(i), row);
      case Scalar.INT ->
          column.isA("year") ? ResultValues::year : (row, i) -> orNull(row.getInt(i), row);
      case Scalar.LONG -> (row, i) -> orNull(row.getLong(i), row);
      case Scalar.FLOAT -> (row, i) -> orNull(row.getFloat(i), row);
      case Scalar.DOUBLE -> (row, i) -> orNull(row.getDouble(i), row);
      case Scalar.BYTES -> ResultSet::getBytes;
      case Scalar.DATE -> (row, i) -> row.getObject(i, LocalDate.class);
      case Scalar.TIME -> (row, i) -> row.getObject(i, LocalTime.class);
      case Scalar.LOCAL_TIMESTAMP ->
          dialect == Dialect.MYSQL
              ? ResultValues::dateAndTime
              : (row, i) -> row.getObject(i, LocalDateTime.class);
      case Scalar.TIMESTAMP -> ResultValues::instant;
      case DataType.Decimal _ -> ResultSet::getBigDecimal;
      case DataType.ArrayOf(DataType element) -> (row, i) -> array(row.getArray(i), element);
      default -> ResultSet::getString;
    };
  }

  private static @Nullable Object orNull(Object value, ResultSet row) throws SQLException {
    return row.wasNull() ? null : value;
  }

  /** The drivers take every TINYINT(1) for a boolean, though it can hold up to 127. */
  private static @Nullable Object zeroOrOne(ResultSet row, int index) throws SQLException {
    int number = row.getInt(index);
    if (number != 0 && number != 1) {
      throw new BadDataException(
          "not-a-boolean",
          number + " is in a column that is read as a boolean; add tinyInt1isBit=false to the URL");
    }
    return orNull(number == 1, row);
  }

  /** Asked for both at once, MariaDB's driver moves a time that the host's clocks skip. */
  private static @Nullable Object dateAndTime(ResultSet row, int index) throws SQLException {
    LocalDate date = row.getObject(index, LocalDate.class);
    return date == null ? null : date.atTime(row.getObject(index, LocalTime.class));
  }

  private static @Nullable Object year(ResultSet row, int index) throws SQLException {
    String text = row.getString(index);
    return text == null ? null : Integer.valueOf(text.substring(0, 4));
  }

  private static @Nullable Object instant(ResultSet row, int index) throws SQLException {
    OffsetDateTime time = row.getObject(index, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  private static @Nullable Object array(java.sql.@Nullable Array array, DataType element)
      throws SQLException {
    if (array == null) {
      return null;
    }
    Getter getter =
        switch (element) {
          case Scalar.STRING -> ResultSet::getString;
          case Scalar.INT -> (row, i) -> orNull(row.getInt(i), row);
          default -> ResultSet::getObject;
        };
    List<@Nullable Object> values = new ArrayList<>();
    try (ResultSet elements = array.getResultSet()) {
      if (elements.getMetaData().getColumnType(2) == Types.ARRAY) {
        throw new BadDataException(
            "nested-array",
            "the array has several dimensions; cast it to text or JSON in the query");
      }
      while (elements.next()) {
        values.add(getter.get(elements, 2));
      }
    }
    return values;
  }
}
