package dev.runnel.processors.database;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Finds the JDBC driver for a pool: one that is built in, or one in the user's JAR files. */
final class DriverLocator {
  static final Property<Optional<String>> CLASS_NAME =
      Property.text("Database Driver Class Name")
          .describedAs("The driver's class. When it is not set, the URL decides.")
          .withEnvironment()
          .map(String::strip)
          .optional();

  static final Property<Optional<List<Path>>> LOCATIONS =
      Property.of("Database Driver Location(s)", "files and folders", DriverLocator::paths)
          .alsoNamed("database-driver-locations", "Database Driver Locations")
          .describedAs(
              "JAR files, or folders of them, separated by commas. Needed only for a driver that is"
                  + " not built in, which the native executable cannot load.")
          .withEnvironment()
          .optional();

  private DriverLocator() {}

  private static List<Path> paths(String list) {
    return Stream.of(list.split(","))
        .map(String::strip)
        .filter(location -> !location.isEmpty())
        .map(DriverLocator::path)
        .toList();
  }

  private static Path path(String location) {
    if (location.startsWith("file:")) {
      return Path.of(URI.create(location).getSchemeSpecificPart());
    }
    if (location.contains("://")) {
      throw new IllegalArgumentException(
          "drivers are not downloaded; save the JAR file and give its path");
    }
    return Path.of(location);
  }

  static Class<? extends Driver> locate(Config config, String url) {
    Optional<String> className = config.get(CLASS_NAME);
    List<Path> locations = config.get(LOCATIONS).orElse(List.of());
    Optional<Path> missing = locations.stream().filter(path -> !Files.exists(path)).findFirst();
    boolean isNative = "runtime".equals(System.getProperty("org.graalvm.nativeimage.imagecode"));
    Optional<Class<? extends Driver>> builtIn =
        Vendor.of(url).builtInDriver().filter(_ -> className.map(Vendor::isBuiltIn).orElse(true));
    if (builtIn.isPresent() && (isNative || locations.isEmpty() || missing.isPresent())) {
      return builtIn.get();
    }
    if (isNative) {
      throw new ConfigException(
          className.isPresent() ? CLASS_NAME : DBCPConnectionPool.URL,
          "the native executable has drivers only for PostgreSQL, MySQL, MariaDB and H2; run this"
              + " flow on the JVM");
    }
    if (missing.isPresent()) {
      throw new ConfigException(
          LOCATIONS, missing.get() + " does not exist; give the path of the driver's JAR file");
    }
    try {
      ClassLoader loader = loaderOf(locations);
      return className.isPresent() ? named(className.get(), loader) : accepting(url, loader);
    } catch (IOException | SQLException | LinkageError | ServiceConfigurationError e) {
      throw new ConfigException(
          LOCATIONS, "the driver cannot be loaded (" + e + "); list every JAR file that it needs");
    }
  }

  private static ClassLoader loaderOf(List<Path> locations) throws IOException {
    ClassLoader ours = DriverLocator.class.getClassLoader();
    List<URL> urls = new ArrayList<>();
    for (Path location : locations) {
      urls.add(location.toUri().toURL());
      if (Files.isDirectory(location)) {
        try (Stream<Path> files = Files.list(location)) {
          for (Path jar :
              files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
            urls.add(jar.toUri().toURL());
          }
        }
      }
    }
    // Apart from our own libraries, so that the driver gets the versions that it came with.
    return urls.isEmpty()
        ? ours
        : new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static Class<? extends Driver> named(String className, ClassLoader loader) {
    try {
      return Class.forName(className, false, loader).asSubclass(Driver.class);
    } catch (ClassNotFoundException | ClassCastException _) {
      throw new ConfigException(
          CLASS_NAME,
          "there is no JDBC driver \"%s\"; check the name, and set \"%s\" to its JAR file"
              .formatted(className, LOCATIONS.name()));
    }
  }

  private static Class<? extends Driver> accepting(String url, ClassLoader loader)
      throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
      if (driver.acceptsURL(url)) {
        return driver.getClass();
      }
    }
    throw new ConfigException(
        DBCPConnectionPool.URL,
        ("no driver takes this URL; start it with jdbc:postgresql:, jdbc:mysql:, jdbc:mariadb: or"
                + " jdbc:h2:, or set \"%s\" to another driver's JAR file")
            .formatted(LOCATIONS.name()));
  }
}
