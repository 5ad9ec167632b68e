package dev.runnel.records.csv;

/**
 * How to write a CSV file.
 *
 * @param rowEnding what ends each row
 * @param hasTrailingSeparator whether a separator follows the last value of a row too
 */
public record CsvStyle(
    CsvDialect dialect,
    Quoting quoting,
    String rowEnding,
    boolean hasHeader,
    boolean hasTrailingSeparator) {
  /** Which values are quoted. */
  public enum Quoting {
    ALL,
    NON_NUMERIC,
    /** Those that need it, and those that some readers would trim or take for a comment. */
    CAUTIOUS,
    /** Only those that need it. */
    SPARING,
    /** None: special characters are escaped instead. */
    NONE
  }
}
