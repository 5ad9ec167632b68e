package dev.runnel.processors.database;

import java.sql.Driver;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The kind of database that a JDBC URL names, and how its driver is best set up. */
public enum Vendor {
  POSTGRESQL("jdbc:postgresql:"),
  MYSQL("jdbc:mysql"),
  MARIADB("jdbc:mariadb:"),
  H2("jdbc:h2:"),
  /** One whose driver is not built in. */
  OTHER("");

  private static final List<String> BUILT_IN_CLASSES =
      List.of(
          "org.postgresql.Driver",
          "com.mysql.cj.jdbc.Driver",
          "com.mysql.jdbc.Driver",
          "org.mariadb.jdbc.Driver",
          "org.h2.Driver");
  private static final int CONNECT_SECONDS = 10;
  // Long enough for a heavy query to give its first row, yet a silent peer is noticed in the end.
  private static final int SILENCE_SECONDS = 30 * 60;

  private final String prefix;

  Vendor(String prefix) {
    this.prefix = prefix;
  }

  static Vendor of(String url) {
    return Stream.of(values()).filter(one -> url.startsWith(one.prefix)).findFirst().orElseThrow();
  }

  static boolean isBuiltIn(String driverClass) {
    return BUILT_IN_CLASSES.contains(driverClass);
  }

  /** Whether it speaks MySQL's dialect. */
  public boolean isMySql() {
    return this == MYSQL || this == MARIADB;
  }

  /** Respells the one cast that binding makes and MySQL lacks. */
  public String spell(String sql) {
    return isMySql() ? sql.replace("CAST(? AS TIMESTAMP)", "CAST(? AS DATETIME(6))") : sql;
  }

  Optional<Class<? extends Driver>> builtInDriver() {
    return switch (this) {
      case POSTGRESQL -> Optional.of(org.postgresql.Driver.class);
      case MYSQL -> Optional.of(com.mysql.cj.jdbc.Driver.class);
      case MARIADB -> Optional.of(org.mariadb.jdbc.Driver.class);
      case H2 -> Optional.of(org.h2.Driver.class);
      case OTHER -> Optional.empty();
    };
  }

  /** The driver's properties, where the user does not set them. */
  Map<String, String> defaults(String url) {
    return switch (this) {
      case POSTGRESQL ->
          Map.of(
              "stringtype", "unspecified",
              "reWriteBatchedInserts", "true",
              "connectTimeout", Integer.toString(CONNECT_SECONDS),
              "loginTimeout", Integer.toString(2 * CONNECT_SECONDS),
              "socketTimeout", Integer.toString(SILENCE_SECONDS),
              "tcpKeepAlive", "true",
              "ApplicationName", "runnel");
      case MYSQL, MARIADB ->
          Map.of(
              "rewriteBatchedStatements", "true",
              "connectTimeout", Integer.toString(CONNECT_SECONDS * 1000),
              "socketTimeout", Integer.toString(SILENCE_SECONDS * 1000));
      case H2 -> h2Defaults(url.toUpperCase(Locale.ROOT));
      case OTHER -> Map.of();
    };
  }

  /** Left alone, H2 writes a commit out later, and closes at SIGTERM while the flow drains. */
  private static Map<String, String> h2Defaults(String url) {
    if (url.contains("://") || url.contains("AUTO_SERVER") || url.contains("ACCESS_MODE_DATA")) {
      return Map.of();
    }
    return Map.of("DB_CLOSE_ON_EXIT", "FALSE", "WRITE_DELAY", "0");
  }

  /** The statement that gives a session the flow's zone, where it would have the host's. */
  String sessionSetUp(ZoneId zone) {
    if (this != POSTGRESQL && this != H2) {
      return "";
    }
    // As text, PostgreSQL would read an offset with the opposite sign.
    return zone.normalized() instanceof ZoneOffset offset
        ? "SET TIME ZONE INTERVAL '%s' HOUR TO MINUTE"
            .formatted(offset.equals(ZoneOffset.UTC) ? "+00:00" : offset.getId())
        : "SET TIME ZONE '" + zone.getId() + "'";
  }
}
