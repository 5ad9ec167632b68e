package dev.runnel.processors.database;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Periods;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pool of JDBC connections, which opens none until one is needed. */
public final class DBCPConnectionPool implements ConnectionPool, AutoCloseable {
  private static final String SENSITIVE_PREFIX = "SENSITIVE.";

  static final Property<String> URL =
      Property.of("Database Connection URL", "JDBC URL", DBCPConnectionPool::checkedUrl)
          .describedAs("Where the database is. PostgreSQL, MySQL, MariaDB and H2 are built in.")
          .withEnvironment()
          .acceptingSecrets();

  static final Property<Optional<String>> USER =
      Property.text("Database User")
          .describedAs("The user to log in as.")
          .withEnvironment()
          .acceptingSecrets()
          .optional();

  static final Property<Optional<String>> PASSWORD =
      Property.text("Password").describedAs("The user's password.").sensitive().optional();

  static final Property<Integer> MAX_CONNECTIONS =
      Property.integer("Max Total Connections", -1)
          .describedAs("How many may be open at once; -1 is no limit. A step waits for a free one.")
          .withEnvironment()
          .map(DBCPConnectionPool::checkedLimit)
          .withDefault("8");

  static final Property<Optional<String>> VALIDATION_QUERY =
      Property.text("Validation query")
          .alsoNamed("Validation-query")
          .describedAs("Tests a connection that has been idle, in place of the driver's own test.")
          .withEnvironment()
          .optional();

  static final Property<Integer> MIN_IDLE =
      Property.integer("Minimum Idle Connections", 0)
          .alsoNamed("dbcp-min-idle-conns")
          .describedAs("How many stay open however long they are idle.")
          .withEnvironment()
          .withDefault("0");

  static final Property<Duration> LIFETIME =
      limit("Max Connection Lifetime")
          .alsoNamed("dbcp-max-conn-lifetime", "Maximum Connection Lifetime")
          .describedAs("The age at which a connection is replaced.")
          .withDefault("-1");

  static final Property<Duration> IDLE_TIME =
      limit("Minimum Evictable Idle Time")
          .alsoNamed("dbcp-min-evictable-idle-time")
          .describedAs("How long a connection may be idle before it is closed.")
          .withDefault("30 mins");

  static final DynamicProperties<String> SECRET_OPTIONS =
      DynamicProperties.like(
              Property.text("SENSITIVE.driver property")
                  .describedAs("A property of the driver whose value is a secret.")
                  .sensitive())
          .named(
              name ->
                  name.startsWith(SENSITIVE_PREFIX)
                      || (isOption(name) && name.toLowerCase(Locale.ROOT).endsWith("password")));

  static final DynamicProperties<String> OPTIONS =
      DynamicProperties.like(
              Property.text("driver property")
                  .describedAs("A property of the driver, such as sslmode.")
                  .withEnvironment()
                  .acceptingSecrets())
          .named(DBCPConnectionPool::isOption);

  public static final ServiceSpec SPEC =
      ServiceSpec.named("DBCPConnectionPool")
          .summary("Lends connections to a database.")
          .properties(URL, DriverLocator.CLASS_NAME, DriverLocator.LOCATIONS, USER, PASSWORD)
          .properties(MAX_CONNECTIONS, VALIDATION_QUERY, MIN_IDLE, LIFETIME, IDLE_TIME)
          .properties(
              Property.withoutEffect("Max Wait Time"),
              Property.withoutEffect(
                  "Max Idle Connections", "dbcp-max-idle-conns", "Maximum Idle Connections"),
              Property.withoutEffect(
                  "Time Between Eviction Runs", "dbcp-time-between-eviction-runs"),
              Property.withoutEffect(
                  "Soft Minimum Evictable Idle Time", "dbcp-soft-min-evictable-idle-time"))
          .properties(SECRET_OPTIONS, OPTIONS)
          .example(
              """
              Database Connection URL: jdbc:postgresql://localhost/weather
              Database User: runnel
              """)
          .build(ConnectionPool.class, DBCPConnectionPool::new);

  private final String name;
  private final Vendor vendor;
  private final AgroalPool.Settings settings;
  private @Nullable AgroalPool pool;

  private DBCPConnectionPool(Config config) {
    String url = config.get(URL);
    name = config.host().name();
    vendor = Vendor.of(url);
    int most = config.get(MAX_CONNECTIONS);
    // A database in H2's memory lasts only while a connection is open.
    int least = Math.clamp(config.get(MIN_IDLE), vendor == Vendor.H2 ? 1 : 0, most);
    settings =
        new AgroalPool.Settings(
            DriverLocator.locate(config, url),
            url,
            driverProperties(config, url, vendor),
            vendor.sessionSetUp(config.zone()),
            config.get(VALIDATION_QUERY),
            least,
            most,
            config.get(LIFETIME),
            config.get(IDLE_TIME));
  }

  private static Map<String, String> driverProperties(Config config, String url, Vendor vendor) {
    Map<String, String> properties = new LinkedHashMap<>(vendor.defaults(url));
    // Drivers differ on whether a property or the URL wins, and the user's choice must.
    String lowerUrl = url.toLowerCase(Locale.ROOT);
    properties.keySet().removeIf(key -> lowerUrl.contains(key.toLowerCase(Locale.ROOT) + "="));
    properties.putAll(config.get(OPTIONS));
    config
        .get(SECRET_OPTIONS)
        .forEach((key, value) -> properties.put(key.replace(SENSITIVE_PREFIX, ""), value));
    config.get(USER).ifPresent(user -> properties.put("user", user));
    config.get(PASSWORD).ifPresent(password -> properties.put("password", password));
    return properties;
  }

  /** No driver's properties have spaces, so such a name is one of ours, misspelt or unsupported. */
  private static boolean isOption(String name) {
    return !name.contains(" ") && !name.startsWith("kerberos-");
  }

  private static String checkedUrl(String text) {
    if (!text.strip().startsWith("jdbc:")) {
      throw new IllegalArgumentException(
          "this is not a JDBC URL; write one such as jdbc:postgresql://host:5432/database");
    }
    return text.strip();
  }

  private static int checkedLimit(int connections) {
    if (connections == 0) {
      throw new IllegalArgumentException("a pool needs a connection; allow at least 1");
    }
    return connections < 0 ? Integer.MAX_VALUE : connections;
  }

  private static Property<Duration> limit(String name) {
    return Property.of(
            name,
            "period, or -1 for no limit",
            text -> text.strip().equals("-1") ? Duration.ZERO : Periods.parse(text))
        .withEnvironment();
  }

  @Override
  public Connection borrow() throws UnavailableException {
    try {
      return started().borrow();
    } catch (SQLException e) {
      throw new UnavailableException(
          "cannot connect to the database of \"" + name + "\": " + SqlFaults.describe(e), e);
    }
  }

  private synchronized AgroalPool started() {
    if (pool == null) {
      pool = new AgroalPool(settings);
    }
    return pool;
  }

  @Override
  public Vendor vendor() {
    return vendor;
  }

  @Override
  public synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }
}
