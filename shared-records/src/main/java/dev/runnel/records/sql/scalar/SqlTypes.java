package dev.runnel.records.sql.scalar;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** How the types of records and those of SQL stand for each other. */
public final class SqlTypes {
  /** The type of a bare NULL. */
  public static final DataType NULL = new DataType.Choice(List.of());

  /** The type of a value that only the data can tell, until it is converted to another. */
  static final DataType ANY =
      new DataType.Choice(
          List.of(
              Scalar.STRING,
              new DataType.ArrayOf(Scalar.STRING),
              new DataType.MapOf(Scalar.STRING)));

  /** Room for any decimal that SQL works with. */
  public static final DataType.Decimal DECIMAL = new DataType.Decimal(76, 38);

  private static final List<DataType> APPROXIMATE = List.of(Scalar.FLOAT, Scalar.DOUBLE);
  private static final List<DataType> DATED = List.of(Scalar.DATE, Scalar.TIMESTAMP);

  private SqlTypes() {}

  /** The type that SQL computes in. A union that has arrays or records in it stays as it is. */
  public static DataType plain(DataType type) {
    return switch (type) {
      case Scalar.UUID -> Scalar.STRING;
      case DataType.Enumeration _ -> Scalar.STRING;
      case Scalar.LOCAL_TIMESTAMP -> Scalar.TIMESTAMP;
      case DataType.Choice(List<DataType> all)
          when !all.isEmpty() && all.stream().noneMatch(SqlTypes::isNested) ->
          common(all);
      default -> type;
    };
  }

  private static boolean isNested(DataType type) {
    return type instanceof DataType.ArrayOf
        || type instanceof DataType.MapOf
        || type instanceof DataType.RecordOf;
  }

  /** A type for the values of all. Text takes what nothing else does. */
  public static DataType common(List<DataType> types) {
    return types.stream().reduce(NULL, SqlTypes::common);
  }

  private static DataType common(DataType first, DataType second) {
    if (first.equals(NULL) || second.equals(NULL) || first.equals(second)) {
      return first.equals(NULL) ? second : first;
    }
    DataType left = plain(first);
    DataType right = plain(second);
    if (isNumber(left) && isNumber(right)) {
      return isApproximate(left) || isApproximate(right) ? Scalar.DOUBLE : Types.wider(left, right);
    }
    if (DATED.contains(left) && DATED.contains(right)) {
      return Scalar.TIMESTAMP;
    }
    DataType both = Types.wider(left, right);
    return both instanceof DataType.Choice(List<DataType> all)
            && all.stream().noneMatch(SqlTypes::isNested)
        ? Scalar.STRING
        : both;
  }

  /** The type in which two values are compared. Text is read as what it is compared with. */
  public static DataType comparedAs(DataType first, DataType second) {
    DataType left = plain(first);
    DataType right = plain(second);
    if (isLoose(left) == isLoose(right) || left.equals(NULL) || right.equals(NULL)) {
      return left == Scalar.STRING || right == Scalar.STRING ? Scalar.STRING : common(left, right);
    }
    DataType firm = isLoose(left) ? right : left;
    return isNumber(firm) && !isApproximate(firm) ? DECIMAL : firm;
  }

  private static boolean isLoose(DataType type) {
    return type == Scalar.STRING || type instanceof DataType.Choice;
  }

  static boolean isNumber(DataType type) {
    return isWhole(type) || isApproximate(type) || type instanceof DataType.Decimal;
  }

  public static boolean isWhole(DataType type) {
    return type == Scalar.INT || type == Scalar.LONG;
  }

  public static boolean isApproximate(DataType type) {
    return APPROXIMATE.contains(type);
  }

  /** An interval is a count of months, or of milliseconds. */
  public static DataType ofSql(RelDataType type) {
    if (type.getIntervalQualifier() != null) {
      return Scalar.LONG;
    }
    return switch (type.getSqlTypeName()) {
      case BOOLEAN -> Scalar.BOOLEAN;
      case TINYINT, SMALLINT, INTEGER -> Scalar.INT;
      case BIGINT -> Scalar.LONG;
      case REAL -> Scalar.FLOAT;
      case FLOAT, DOUBLE -> Scalar.DOUBLE;
      case DECIMAL -> new DataType.Decimal(type.getPrecision(), type.getScale());
      case CHAR, VARCHAR, SYMBOL -> Scalar.STRING;
      case BINARY, VARBINARY -> Scalar.BYTES;
      case DATE -> Scalar.DATE;
      case TIME -> Scalar.TIME;
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Scalar.TIMESTAMP;
      case UUID -> Scalar.UUID;
      case NULL, UNKNOWN, ANY -> NULL;
      case ARRAY, MULTISET -> new DataType.ArrayOf(ofSql(requireNonNull(type.getComponentType())));
      case MAP -> new DataType.MapOf(ofSql(requireNonNull(type.getValueType())));
      case ROW ->
          new DataType.RecordOf(
              schemaOf(
                  type.getFieldNames(),
                  type.getFieldList().stream().map(field -> ofSql(field.getType())).toList()));
      default -> throw Faults.unsupported("the type " + type);
    };
  }

  /** The schema of a result. A column of nothing but NULL is text. */
  public static Schema schemaOf(List<String> names, List<DataType> types) {
    List<Field> fields = new ArrayList<>();
    for (DataType type : types) {
      fields.add(
          Field.optional(names.get(fields.size()), type.equals(NULL) ? Scalar.STRING : type));
    }
    return Schema.of(fields);
  }

  /** Every type may be null, so that Calcite assumes nothing of the data. */
  public static RelDataType toSql(DataType type, RelDataTypeFactory types) {
    RelDataType sql =
        switch (plain(type)) {
          case DataType.Decimal(int precision, int scale) ->
              types.createSqlType(
                  SqlTypeName.DECIMAL,
                  Math.min(precision, DECIMAL.precision()),
                  Math.min(scale, DECIMAL.scale()));
          case DataType.ArrayOf(DataType element) ->
              types.createArrayType(toSql(element, types), -1);
          case DataType.MapOf(DataType value) ->
              types.createMapType(types.createSqlType(SqlTypeName.VARCHAR), toSql(value, types));
          case DataType.RecordOf(Schema schema) ->
              rowOf(schema, StructKind.PEEK_FIELDS_NO_EXPAND, types);
          case DataType.Choice(List<DataType> all) ->
              types.createSqlType(all.isEmpty() ? SqlTypeName.NULL : SqlTypeName.ANY);
          case Scalar.BOOLEAN -> types.createSqlType(SqlTypeName.BOOLEAN);
          case Scalar.INT -> types.createSqlType(SqlTypeName.INTEGER);
          case Scalar.LONG -> types.createSqlType(SqlTypeName.BIGINT);
          case Scalar.FLOAT -> types.createSqlType(SqlTypeName.REAL);
          case Scalar.DOUBLE -> types.createSqlType(SqlTypeName.DOUBLE);
          case Scalar.BYTES -> types.createSqlType(SqlTypeName.VARBINARY);
          case Scalar.DATE -> types.createSqlType(SqlTypeName.DATE);
          case Scalar.TIME -> types.createSqlType(SqlTypeName.TIME);
          case Scalar.TIMESTAMP -> types.createSqlType(SqlTypeName.TIMESTAMP);
          default -> types.createSqlType(SqlTypeName.VARCHAR);
        };
    return types.createTypeWithNullability(sql, true);
  }

  public static RelDataType rowOf(Schema schema, StructKind kind, RelDataTypeFactory types) {
    return types.createStructType(
        kind,
        schema.fields().stream().map(field -> toSql(field.type(), types)).toList(),
        schema.fieldNames());
  }
}
