package dev.runnel.processors.table.write;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Keeps a COPY open from one load to the next, so that the server never waits for a reply's trip.
 */
final class PostgresCopy implements AutoCloseable {
  /** The driver hears of a refusal only when a COPY ends. */
  private static final long MOST_BYTES = 32 << 20;

  private final Connection connection;
  private @Nullable CopyIn open;
  private String statement = "";
  private long bytes;

  PostgresCopy(Connection connection) {
    this.connection = connection;
  }

  /** False for a driver from "Database Driver Location(s)", whose classes are not ours. */
  static boolean isOffered(Connection connection) throws SQLException {
    return connection.isWrapperFor(PGConnection.class);
  }

  void write(String copy, CopyText lines) throws SQLException {
    if (bytes > MOST_BYTES || !copy.equals(statement)) {
      finish();
    }
    if (open == null) {
      open = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(copy);
      statement = copy;
    }
    open.writeToCopy(lines.bytes(), 0, lines.length());
    bytes += lines.length();
  }

  void finish() throws SQLException {
    if (open != null) {
      open.endCopy();
      open = null;
      bytes = 0;
    }
  }

  /** Abandons what is not finished; until then, the connection would take no other command. */
  @Override
  public void close() throws SQLException {
    if (open != null && open.isActive()) {
      open.cancelCopy();
    }
    open = null;
    bytes = 0;
  }
}
