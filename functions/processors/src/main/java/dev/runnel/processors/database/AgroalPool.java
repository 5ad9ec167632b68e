package dev.runnel.processors.database;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalDataSourceListener;
import io.agroal.api.cache.ConnectionCache;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalConnectionFactoryConfigurationSupplier;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import io.agroal.pool.DataSource;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The running pool. It is a class of its own so that Agroal is loaded only when it is used. */
final class AgroalPool {
  private static final Duration TRUSTED_WHILE_IDLE = Duration.ofSeconds(1);
  private static final int VALIDATION_SECONDS = 10;

  /** A duration of zero is no limit. */
  record Settings(
      Class<? extends Driver> driver,
      String url,
      Map<String, String> properties,
      String sessionSetUp,
      Optional<String> validationQuery,
      int least,
      int most,
      Duration lifetime,
      Duration idleTime) {}

  private final AgroalDataSource source;

  AgroalPool(Settings settings) {
    AgroalDataSourceConfigurationSupplier configuration =
        new AgroalDataSourceConfigurationSupplier();
    AgroalConnectionFactoryConfigurationSupplier factory =
        configuration
            .connectionPoolConfiguration()
            .minSize(settings.least())
            .maxSize(settings.most())
            .maxLifetime(settings.lifetime())
            .reapTimeout(settings.idleTime())
            .acquisitionTimeout(Duration.ZERO)
            .connectionCache(ConnectionCache.none())
            .idleValidationTimeout(TRUSTED_WHILE_IDLE)
            .connectionValidator(
                settings
                    .validationQuery()
                    .map(query -> ConnectionValidator.sqlValidator(query, VALIDATION_SECONDS))
                    .orElse(ConnectionValidator.defaultValidatorWithTimeout(VALIDATION_SECONDS)))
            // After a failover, a connection that still works may be to a read-only server.
            .exceptionSorter(SqlFaults::isOutage)
            .connectionFactoryConfiguration()
            .connectionProviderClass(settings.driver())
            .jdbcUrl(settings.url())
            .initialSql(settings.sessionSetUp());
    for (Map.Entry<String, String> property : settings.properties().entrySet()) {
      switch (property.getKey().toLowerCase(Locale.ROOT)) {
        case "user" -> factory.principal(new NamePrincipal(property.getValue()));
        case "password" -> factory.credential(new SimplePassword(property.getValue()));
        default -> factory.jdbcProperty(property.getKey(), property.getValue());
      }
    }
    source = new DataSource(configuration.get(), new RollBackOnReturn());
  }

  Connection borrow() throws SQLException {
    return source.getConnection();
  }

  void close() {
    source.close();
  }

  /** Agroal turns auto-commit back on, which would commit a transaction that was abandoned. */
  private static final class RollBackOnReturn implements AgroalDataSourceListener {
    @Override
    public void beforeConnectionReturn(Connection connection) {
      try {
        if (!connection.getAutoCommit()) {
          connection.rollback();
        }
      } catch (SQLException _) {
        // The connection is broken, so the server rolls back, and the pool finds out next.
      }
    }
  }
}
