package dev.runnel.processors.table.catalog;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A column of a table or of a result, as its driver describes it.
 *
 * @param size the most characters or digits; 0 if there is no limit
 * @param scale the digits after the point, of a number or of the seconds; 0 if a number has no
 *     limit
 * @param required whether an insert must give it a value
 */
public record Column(
    String name,
    int jdbcType,
    String typeName,
    int size,
    int scale,
    boolean nullable,
    boolean required) {

  public static List<Column> of(ResultSetMetaData result) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= result.getColumnCount(); i++) {
      columns.add(
          new Column(
              result.getColumnLabel(i),
              result.getColumnType(i),
              result.getColumnTypeName(i),
              result.getPrecision(i),
              result.getScale(i),
              result.isNullable(i) != ResultSetMetaData.columnNoNulls,
              false));
    }
    return columns;
  }

  public boolean isJson() {
    return isA("json") || isA("jsonb");
  }

  public boolean isA(String type) {
    return typeName.equalsIgnoreCase(type);
  }

  /** The type of value that it holds. Whatever records have no type for is text. */
  public DataType type(Dialect dialect) {
    boolean unsigned = typeName.toUpperCase(Locale.ROOT).contains("UNSIGNED");
    return switch (jdbcType) {
      case Types.BOOLEAN -> Scalar.BOOLEAN;
      case Types.BIT -> bitType(dialect);
      case Types.TINYINT, Types.SMALLINT -> Scalar.INT;
      case Types.INTEGER -> unsigned ? Scalar.LONG : Scalar.INT;
      case Types.BIGINT -> unsigned ? new DataType.Decimal(20, 0) : Scalar.LONG;
      case Types.NUMERIC, Types.DECIMAL -> new DataType.Decimal(isA("decfloat") ? 0 : size, scale);
      case Types.REAL -> Scalar.FLOAT;
      case Types.FLOAT, Types.DOUBLE -> isA("money") ? Scalar.STRING : Scalar.DOUBLE;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          isA("uuid") ? Scalar.STRING : Scalar.BYTES;
      case Types.DATE -> isA("year") ? Scalar.INT : Scalar.DATE;
      case Types.TIME -> isA("timetz") ? Scalar.STRING : Scalar.TIME;
      case Types.TIMESTAMP -> isA("timestamptz") ? Scalar.TIMESTAMP : Scalar.LOCAL_TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Scalar.TIMESTAMP;
      case Types.ARRAY -> new DataType.ArrayOf(elementType());
      default -> Scalar.STRING;
    };
  }

  private DataType bitType(Dialect dialect) {
    if (dialect == Dialect.POSTGRESQL) {
      return isA("bit") ? Scalar.STRING : Scalar.BOOLEAN;
    }
    return size > 1 && isA("bit") ? Scalar.LONG : Scalar.BOOLEAN;
  }

  /** JDBC tells an array's element type only by its name: PostgreSQL's, or the standard's. */
  private DataType elementType() {
    return switch (typeName.toLowerCase(Locale.ROOT)) {
      case "_bool", "boolean array" -> Scalar.BOOLEAN;
      case "_int2", "_int4", "smallint array", "integer array" -> Scalar.INT;
      case "_int8", "bigint array" -> Scalar.LONG;
      case "_float4", "real array" -> Scalar.FLOAT;
      case "_float8", "double precision array" -> Scalar.DOUBLE;
      default -> Scalar.STRING;
    };
  }
}
