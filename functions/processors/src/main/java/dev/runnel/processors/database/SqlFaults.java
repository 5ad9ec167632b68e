package dev.runnel.processors.database;

import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.records.BadDataException;
import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Says whose fault an SQL error is: the data's, the database's, or not known. */
public final class SqlFaults {
  private static final int LONGEST_MESSAGE = 600;

  private static final Set<String> MISSING_STATES =
      Set.of("42P01", "42703", "3F000", "42S02", "42S03", "42S04", "42S22", "42M03", "90079");
  // MySQL files most errors under HY000 or 42000, so only its own numbers tell them apart.
  private static final Set<Integer> MYSQL_OUTAGES =
      Set.of(
          3, 1021, 1030, 1037, 1038, 1040, 1041, 1114, 1180, 1203, 1205, 1206, 1226, 1290, 1836,
          1927, 3032, 3100, 3101, 4031);
  private static final Set<Integer> MYSQL_DENIALS = Set.of(1044, 1142, 1143, 1227, 1370);
  private static final Set<Integer> MYSQL_BAD_VALUES =
      Set.of(1300, 1364, 1366, 1411, 1423, 1525, 1526, 3105, 3819, 3854, 3988);
  private static final Set<Integer> MYSQL_BAD_STATEMENTS =
      Set.of(1093, 1096, 1111, 1193, 1210, 1221, 1267, 1271, 1288, 1442, 1471);
  private static final int MYSQL_PACKET_TOO_LARGE = 1153;

  private enum Blame {
    OUTAGE("", ""),
    UNKNOWN("", ""),
    CONSTRAINT("constraint-violation", "correct the data, or the row that it conflicts with"),
    VALUE("invalid-value", "correct the value, or the column's type"),
    MISSING("no-such-table-or-column", "correct the name, or create it"),
    STATEMENT("invalid-sql", "correct the statement");

    final String code;
    final String remedy;

    Blame(String code, String remedy) {
      this.code = code;
      this.remedy = remedy;
    }
  }

  private SqlFaults() {}

  /**
   * Use it as {@code throw SqlFaults.translate(e)}.
   *
   * @return an {@link UnavailableException} if no statement could succeed now; a plain {@link
   *     RetryException} if the cause is unclear, such as a missing privilege or a time-out
   * @throws BadDataException if the statement can never succeed
   */
  public static RetryException translate(SQLException error) {
    Optional<BadDataException> fault = badData(error);
    if (fault.isPresent()) {
      throw fault.get();
    }
    return retry(error);
  }

  /** The fault, if the statement can never succeed. */
  public static Optional<BadDataException> badData(SQLException error) {
    Blame blame = blame(error);
    return blame == Blame.OUTAGE || blame == Blame.UNKNOWN
        ? Optional.empty()
        : Optional.of(
            new BadDataException(
                blame.code,
                "the database refused it: " + describe(error) + "; " + blame.remedy,
                error));
  }

  /** What to throw to have the statement tried again, whatever the error. */
  public static RetryException retry(SQLException error) {
    return isOutage(error)
        ? new UnavailableException("the database is unavailable: " + describe(error), error)
        : new RetryException("the database refused it for now: " + describe(error), error);
  }

  /** Whether the database is gone, full, read-only or locked up. */
  public static boolean isOutage(SQLException error) {
    return blame(error) == Blame.OUTAGE;
  }

  /**
   * Whether a table or column does not exist. That is bad data, unless the same statement has
   * worked before: then the schema is being changed, and a step should {@link #retry}.
   */
  public static boolean isMissingObject(SQLException error) {
    return blame(error) == Blame.MISSING;
  }

  /** The SQLSTATE; empty if the driver gave none. */
  public static String state(SQLException error) {
    return Objects.requireNonNullElse(specific(error).getSQLState(), "");
  }

  /** The database's own words, on one line. */
  public static String describe(SQLException error) {
    String message = String.valueOf(specific(error).getMessage());
    // H2 appends the whole statement.
    int statement = message.indexOf("; SQL statement:");
    String line =
        (statement < 0 ? message : message.substring(0, statement))
            .strip()
            .replaceAll("\\s+", " ")
            .replaceFirst("\\.$", "");
    return line.length() <= LONGEST_MESSAGE ? line : line.substring(0, LONGEST_MESSAGE) + "...";
  }

  private static SQLException specific(SQLException error) {
    if (error instanceof BatchUpdateException) {
      if (error.getNextException() != null) {
        return error.getNextException();
      }
      if (error.getCause() instanceof SQLException cause) {
        return specific(cause);
      }
    }
    return error;
  }

  private static Blame blame(SQLException thrown) {
    SQLException error = specific(thrown);
    String state = state(error);
    int code = error.getErrorCode();
    if (state.equals("HY000") || state.equals("42000")) {
      if (MYSQL_OUTAGES.contains(code)) {
        return Blame.OUTAGE;
      } else if (MYSQL_DENIALS.contains(code)) {
        return Blame.UNKNOWN;
      } else if (MYSQL_BAD_VALUES.contains(code)) {
        return Blame.VALUE;
      } else if (MYSQL_BAD_STATEMENTS.contains(code)) {
        return Blame.STATEMENT;
      }
    }
    if (MISSING_STATES.contains(state)) {
      return Blame.MISSING;
    }
    return switch (state) {
      case "08S01" -> code == MYSQL_PACKET_TOO_LARGE ? Blame.VALUE : Blame.OUTAGE;
      // No privilege; cancelled, perhaps for being slow; a message that the server cannot take.
      case "42501", "57014", "70100", "08P01" -> Blame.UNKNOWN;
      // Read-only, locked, or H2's file failing.
      case "25006", "55P03", "HYT00", "90097", "90028", "90031" -> Blame.OUTAGE;
      case "25001", "S1009", "90008", "90012" -> Blame.STATEMENT;
      case "01000", "90003", "90004" -> Blame.VALUE;
      default -> byClass(state.length() < 2 ? "" : state.substring(0, 2), error);
    };
  }

  private static Blame byClass(String stateClass, SQLException error) {
    return switch (stateClass) {
      case "08", "28", "3D", "40", "53", "57", "58" -> Blame.OUTAGE;
      case "23", "27", "44", "45", "P0" -> Blame.CONSTRAINT;
      case "22", "54" -> Blame.VALUE;
      case "07", "0A", "21", "2B", "42" -> Blame.STATEMENT;
      default -> byType(error);
    };
  }

  private static Blame byType(SQLException error) {
    return switch (error) {
      case SQLIntegrityConstraintViolationException _ -> Blame.CONSTRAINT;
      case SQLDataException _ -> Blame.VALUE;
      case SQLSyntaxErrorException _ -> Blame.STATEMENT;
      case SQLTimeoutException _ -> Blame.UNKNOWN;
      case SQLRecoverableException _, SQLNonTransientConnectionException _ -> Blame.OUTAGE;
      // MariaDB's driver gives this type to every state that it does not know.
      case SQLTransientException _ -> error.getErrorCode() > 0 ? Blame.UNKNOWN : Blame.OUTAGE;
      default -> Blame.UNKNOWN;
    };
  }
}
