package dev.runnel.records.sql.calcite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.sql.scalar.SqlTypes;
import java.nio.charset.Charset;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Where our types are roomier than Calcite's, so that no digit or character is lost. */
final class TypeRules extends RelDataTypeSystemImpl {
  private static final int NANO_DIGITS = 9;
  private static final int QUOTIENT_SCALE = 20;
  private static final int USUAL_PRECISION = 38;

  static RelDataTypeFactory newFactory() {
    return new SqlTypeFactoryImpl(new TypeRules()) {
      @Override
      public Charset getDefaultCharset() {
        return UTF_8;
      }
    };
  }

  @Override
  public int getMaxPrecision(SqlTypeName type) {
    return switch (type) {
      case DECIMAL -> SqlTypes.DECIMAL.precision();
      case TIME, TIMESTAMP -> NANO_DIGITS;
      default -> super.getMaxPrecision(type);
    };
  }

  @Override
  public int getMaxScale(SqlTypeName type) {
    return type == SqlTypeName.DECIMAL ? SqlTypes.DECIMAL.scale() : super.getMaxScale(type);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName type) {
    return switch (type) {
      case DECIMAL -> USUAL_PRECISION;
      case TIME, TIMESTAMP -> NANO_DIGITS;
      default -> super.getDefaultPrecision(type);
    };
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory types, RelDataType value) {
    return switch (value.getSqlTypeName()) {
      case TINYINT, SMALLINT, INTEGER ->
          like(value, types.createSqlType(SqlTypeName.BIGINT), types);
      case REAL -> like(value, types.createSqlType(SqlTypeName.DOUBLE), types);
      case DECIMAL -> like(value, decimal(wholeDigits(value) + 10, value.getScale(), types), types);
      default -> value;
    };
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory types, RelDataType value) {
    return switch (value.getSqlTypeName()) {
      case TINYINT, SMALLINT, INTEGER, REAL ->
          like(value, types.createSqlType(SqlTypeName.DOUBLE), types);
      case BIGINT, DECIMAL -> like(value, quotient(2 * wholeDigits(value), value, types), types);
      default -> value;
    };
  }

  @Override
  public @Nullable RelDataType deriveDecimalDivideType(
      RelDataTypeFactory types, RelDataType dividend, RelDataType divisor) {
    RelDataType usual = super.deriveDecimalDivideType(types, dividend, divisor);
    return usual == null
        ? null
        : quotient(wholeDigits(dividend) + divisor.getScale(), dividend, types);
  }

  private static RelDataType quotient(
      int wholeDigits, RelDataType dividend, RelDataTypeFactory types) {
    return decimal(wholeDigits, Math.max(QUOTIENT_SCALE, dividend.getScale()), types);
  }

  private static int wholeDigits(RelDataType type) {
    return type.getPrecision() - type.getScale();
  }

  private static RelDataType decimal(int wholeDigits, int scale, RelDataTypeFactory types) {
    return types.createSqlType(
        SqlTypeName.DECIMAL, Math.min(wholeDigits + scale, SqlTypes.DECIMAL.precision()), scale);
  }

  private static RelDataType like(
      RelDataType original, RelDataType type, RelDataTypeFactory types) {
    return types.createTypeWithNullability(type, original.isNullable());
  }
}
