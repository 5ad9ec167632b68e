package dev.runnel.records.sql;

import dev.runnel.records.sql.scalar.SqlTypes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.impl.AbstractTable;

/** The oracle: Calcite with its own optimiser and generated code, over {@link SampleTable}. */
final class StockCalcite implements AutoCloseable {
  private final Connection connection;

  StockCalcite() throws SQLException {
    connection =
        new Driver()
            .connect(
                "jdbc:calcite:lex=MYSQL_ANSI;fun=mysql,oracle;conformance=PRAGMATIC_2003;timeZone=UTC",
                new Properties());
    connection.unwrap(CalciteConnection.class).getRootSchema().add("FLOWFILE", new Sample());
  }

  List<String> rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        Object[] row = new Object[result.getMetaData().getColumnCount()];
        for (int i = 0; i < row.length; i++) {
          Object value = result.getObject(i + 1);
          row[i] =
              value instanceof Number || value instanceof Boolean
                  ? value
                  : withoutZeroFraction(result.getString(i + 1));
        }
        rows.add(Results.row(row));
      }
    }
    return rows;
  }

  private static String withoutZeroFraction(String text) {
    return text == null ? null : text.replaceFirst("(:\\d\\d)\\.0+$", "$1");
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static final class Sample extends AbstractTable implements ScannableTable {
    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return SqlTypes.rowOf(SampleTable.SCHEMA, StructKind.FULLY_QUALIFIED, types);
    }

    @Override
    public Enumerable<Object[]> scan(DataContext context) {
      return Linq4j.asEnumerable(
          SampleTable.ROWS.stream()
              .map(row -> Stream.of(row).map(Sample::internal).toArray())
              .toList());
    }

    private static Object internal(Object value) {
      return switch (value) {
        case LocalDate day -> (int) day.toEpochDay();
        case Instant at ->
            at.atZone(Results.ZONE).withZoneSameLocal(ZoneOffset.UTC).toInstant().toEpochMilli();
        case null, default -> value;
      };
    }
  }
}
