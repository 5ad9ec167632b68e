package dev.runnel.processors.table.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of SQL that the table steps write. The connection says which one it speaks. */
public enum Dialect {
  POSTGRESQL,
  /** MariaDB too. */
  MYSQL,
  H2,
  /** Standard SQL, for any other driver. */
  GENERIC;

  public static Dialect of(Connection connection) throws SQLException {
    return switch (connection.getMetaData().getDatabaseProductName()) {
      case "PostgreSQL" -> POSTGRESQL;
      case "MySQL", "MariaDB" -> MYSQL;
      case "H2" -> H2;
      default -> GENERIC;
    };
  }

  /** The name in quotes, so that it is a name whatever it holds. */
  public String quote(String name) {
    String mark = this == MYSQL ? "`" : "\"";
    return mark + name.replace(mark, mark + mark) + mark;
  }

  public String literal(@Nullable Object value) {
    StringBuilder sql = new StringBuilder();
    appendLiteral(sql, value);
    return sql.toString();
  }

  /** Writes a value so that it reads the same under any of the server's settings for escapes. */
  public void appendLiteral(StringBuilder sql, @Nullable Object value) {
    switch (value) {
      case null -> sql.append("NULL");
      case String text -> appendText(sql, text);
      case Boolean truth -> sql.append(truth ? "TRUE" : "FALSE");
      case Long number -> sql.append(number.longValue());
      case Integer _, BigDecimal _ -> sql.append(SqlText.of(value));
      case byte[] bytes when this != POSTGRESQL -> appendHex(sql, bytes);
      default -> appendText(sql.append(typeWord(value)), SqlText.of(value));
    }
  }

  private String typeWord(Object value) {
    if (this == POSTGRESQL || this == MYSQL) {
      return "";
    }
    return switch (value) {
      case LocalDate _ -> "DATE ";
      case LocalTime _ -> "TIME ";
      case LocalDateTime _, OffsetDateTime _, Instant _ -> "TIMESTAMP ";
      default -> "";
    };
  }

  private void appendText(StringBuilder sql, String text) {
    if (this == MYSQL && mayEscapeInMySql(text)) {
      appendHex(sql.append("_utf8mb4 "), text.getBytes(UTF_8));
    } else if (this == POSTGRESQL && text.indexOf('\\') >= 0) {
      sql.append("E'").append(text.replace("\\", "\\\\").replace("'", "''")).append('\'');
    } else {
      sql.append('\'').append(text.replace("'", "''")).append('\'');
    }
  }

  /** Japanese and Korean connection encodings turn the yen and won signs into a backslash. */
  private static boolean mayEscapeInMySql(String text) {
    return text.indexOf('\\') >= 0 || text.indexOf('¥') >= 0 || text.indexOf('₩') >= 0;
  }

  private static void appendHex(StringBuilder sql, byte[] bytes) {
    HexFormat.of().formatHex(sql.append("X'"), bytes).append('\'');
  }

  /** Binds a value of one of the classes that {@link SqlText} knows. */
  public void bind(PreparedStatement statement, int index, Column column, @Nullable Object value)
      throws SQLException {
    if (this == POSTGRESQL) {
      // Text of no declared type is read as the column's own, be that an enum, a domain or jsonb.
      statement.setObject(index, value == null ? null : SqlText.of(value), Types.OTHER);
      return;
    }
    switch (value) {
      case null -> statement.setNull(index, column.jdbcType());
      case String json when this == H2 && column.isJson() ->
          statement.setBytes(index, json.getBytes(UTF_8));
      case List<?> elements -> statement.setObject(index, elements.toArray());
      case LocalDate _, LocalTime _, LocalDateTime _ when this == MYSQL ->
          statement.setString(index, SqlText.of(value));
      default -> statement.setObject(index, value);
    }
  }

  /** The ending that keeps one row of an ordered query, counted from 0. */
  public String onlyRow(long offset) {
    return this == GENERIC
        ? " OFFSET " + offset + " ROWS FETCH NEXT 1 ROWS ONLY"
        : " LIMIT 1 OFFSET " + offset;
  }

  /** Has a query's rows fetched a few at a time. PostgreSQL also needs a transaction for that. */
  public static void stream(Statement statement, int rowsAtOnce) throws SQLException {
    // Connector/J holds the whole result for any size but this one.
    boolean rowByRow =
        statement.getConnection().getMetaData().getDriverName().startsWith("MySQL Connector");
    statement.setFetchSize(rowByRow ? Integer.MIN_VALUE : rowsAtOnce);
  }
}
