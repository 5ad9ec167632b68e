package dev.runnel.processors.database;

import dev.runnel.api.UnavailableException;
import java.sql.Connection;

/** A service that lends JDBC connections. */
public interface ConnectionPool {
  /**
   * Borrows a connection in auto-commit mode; closing it gives it back.
   *
   * @throws UnavailableException if the database cannot be reached
   */
  Connection borrow() throws UnavailableException;
}
