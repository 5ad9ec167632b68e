package dev.runnel.app.image;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeJNIAccess;
import org.graalvm.nativeimage.hosted.RuntimeProxyCreation;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/**
 * Tells the native image builder what the smaller libraries reach by name. Our own code reaches
 * nothing so.
 */
public final class ReflectionFeature implements Feature {
  private static final List<String> JDBC_DRIVERS =
      List.of(
          "org.postgresql.Driver",
          "com.mysql.cj.jdbc.Driver",
          "org.mariadb.jdbc.Driver",
          "org.h2.Driver");

  @Override
  public void beforeAnalysis(BeforeAnalysisAccess access) {
    Stream.<Class<?>>concat(
            JDBC_DRIVERS.stream().map(access::findClassByName), mariaDbLogins(access))
        .forEach(
            type -> {
              RuntimeReflection.register(type);
              RuntimeReflection.register(type.getConstructors());
            });

    RuntimeReflection.register(
        access.findClassByName("io.agroal.pool.ConnectionHandler").arrayType());
    Stream.of(
            Connection.class,
            Statement.class,
            PreparedStatement.class,
            CallableStatement.class,
            ResultSet.class)
        .forEach(RuntimeProxyCreation::register);

    Class<?> snappy = access.findClassByName("org.xerial.snappy.SnappyNative");
    RuntimeJNIAccess.register(snappy);
    RuntimeJNIAccess.register(snappy.getMethods());
  }

  /** Quarkus registers these under a name that the driver no longer looks for. */
  private static Stream<Class<?>> mariaDbLogins(BeforeAnalysisAccess access) {
    Class<?> service =
        access.findClassByName("org.mariadb.jdbc.plugin.AuthenticationPluginFactory");

    return ServiceLoader.load(service, service.getClassLoader()).stream()
        .map(ServiceLoader.Provider::type);
  }
}
