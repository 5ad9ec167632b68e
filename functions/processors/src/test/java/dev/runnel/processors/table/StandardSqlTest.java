package dev.runnel.processors.table;

import static dev.runnel.processors.table.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.ConnectionPool;
import dev.runnel.processors.database.TestDatabases;
import dev.runnel.processors.database.Vendor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The SQL for databases without a dialect of their own. H2 stands in, under another name. */
class StandardSqlTest extends TableTest {
  private StepTester unknown(StepTester step) {
    ConnectionPool pool =
        new ConnectionPool() {
          @Override
          public Vendor vendor() {
            return Vendor.OTHER;
          }

          @Override
          public Connection borrow() throws UnavailableException {
            try {
              Connection connection = DriverManager.getConnection(database.url());
              DatabaseMetaData renamed =
                  answering(
                      DatabaseMetaData.class,
                      connection.getMetaData(),
                      "getDatabaseProductName",
                      "Other");
              return answering(Connection.class, connection, "getMetaData", renamed);
            } catch (SQLException e) {
              throw new UnavailableException("H2 is gone", e);
            }
          }
        };
    return step.service("db", pool);
  }

  private static <T> T answering(Class<T> type, T real, String question, Object answer) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              try {
                return method.getName().equals(question) ? answer : method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  @Test
  void upsertsAndFollowsATable() throws Exception {
    open(TestDatabases.H2, "CREATE TABLE t (id INT PRIMARY KEY, seen DATETIME)");
    StepTester put =
        unknown(
            step(
                PutDatabaseRecord.SPEC,
                "Record Reader: in",
                "Table Name: t",
                "Statement Type: UPSERT"));
    StepTester follow =
        unknown(
            step(
                QueryDatabaseTable.RECORD_SPEC,
                "Record Writer: out",
                "Table Name: t",
                "Maximum-value Columns: seen",
                "Max Rows Per Flow File: 1",
                "Maximum Number of Fragments: 1"));

    input.set(
        "id seen", row(1, "2000-01-01"), row(2, "2000-01-02"), row(1, "2000-01-03"), row(3, null));
    put.run("").only("success");

    assertThat(follow.poll().texts("success"))
        .containsExactly("3|null\n", "2|2000-01-02 00:00:00.0\n", "1|2000-01-03 00:00:00.0\n");
  }
}
