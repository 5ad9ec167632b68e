package dev.runnel.records.sql.calcite;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.sql.scalar.SqlTypes;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Validates a query whose parameters have the types of their values, wherever they stand. */
final class Validator extends SqlValidatorImpl {
  private final List<DataType> parameters;

  Validator(
      SqlValidatorCatalogReader catalog, RelDataTypeFactory types, List<DataType> parameters) {
    super(
        Operators.INSTANCE,
        catalog,
        types,
        SqlValidator.Config.DEFAULT
            .withConformance(Dialect.CONFORMANCE)
            .withIdentifierExpansion(true)
            .withCallRewrite(false)
            .withTypeCoercionFactory(Coercion::new));
    this.parameters = parameters;
  }

  /** A null has no type of its own, and Calcite finds one for it only if it is a literal. */
  @Override
  protected @Nullable SqlNode performUnconditionalRewrites(
      @Nullable SqlNode node, boolean underFrom) {
    return node instanceof SqlDynamicParam marker
            && parameters.get(marker.getIndex()).equals(SqlTypes.NULL)
        ? SqlLiteral.createNull(marker.getParserPosition())
        : super.performUnconditionalRewrites(node, underFrom);
  }

  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
    return node instanceof SqlDynamicParam marker ? typeOf(marker) : super.deriveType(scope, node);
  }

  @Override
  public @Nullable RelDataType getValidatedNodeTypeIfKnown(SqlNode node) {
    return node instanceof SqlDynamicParam marker
        ? typeOf(marker)
        : super.getValidatedNodeTypeIfKnown(node);
  }

  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
    if (!(node instanceof SqlDynamicParam)) {
      super.inferUnknownTypes(inferred, scope, node);
    }
  }

  private RelDataType typeOf(SqlDynamicParam marker) {
    return SqlTypes.toSql(parameters.get(marker.getIndex()), typeFactory);
  }

  /** Text that meets a decimal in arithmetic keeps its own digits, not those of the other side. */
  private static final class Coercion extends TypeCoercionImpl {
    Coercion(RelDataTypeFactory types, SqlValidator validator) {
      super(types, validator);
    }

    @Override
    protected boolean binaryArithmeticWithStrings(
        SqlCallBinding binding, RelDataType left, RelDataType right) {
      return super.binaryArithmeticWithStrings(binding, roomy(left), roomy(right));
    }

    private RelDataType roomy(RelDataType type) {
      return SqlTypeUtil.isDecimal(type)
          ? factory.createSqlType(SqlTypeName.DECIMAL, 38, 18)
          : type;
    }
  }
}
