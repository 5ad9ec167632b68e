package dev.runnel.processors.database;

import dev.runnel.api.UnavailableException;
import java.sql.Connection;

/** A service that lends JDBC connections. */
public interface ConnectionPool {
  /**
   * Borrows a connection in auto-commit mode, and waits if all are in use. Closing it gives it
   * back, and rolls back what is not committed.
   *
   * <p>The built-in drivers send a batch of inserts as one statement. So they report no count for
   * each row, and PostgreSQL refuses a batch that upserts one key twice.
   *
   * @throws UnavailableException if the database cannot be reached
   */
  Connection borrow() throws UnavailableException;

  /** The kind of database, which is known without connecting. */
  Vendor vendor();
}
