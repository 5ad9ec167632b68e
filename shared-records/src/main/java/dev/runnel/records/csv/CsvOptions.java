package dev.runnel.records.csv;

/**
 * How to read a CSV file.
 *
 * @param findsSeparator whether the file may show another separator than the dialect's
 * @param linesToSkip how many lines at the top are not part of the table
 * @param allowsRepeatedNames whether two columns may have the same name in the header
 * @param sliceSize about how many bytes make a chunk
 */
public record CsvOptions(
    CsvDialect dialect,
    boolean findsSeparator,
    int linesToSkip,
    boolean allowsRepeatedNames,
    DecimalMark decimalMark,
    int sliceSize) {
  /** What stands between the whole part of a number and its fraction. */
  public enum DecimalMark {
    /** A point; between semicolons also a comma, unless it could be grouping thousands. */
    AUTOMATIC,
    POINT,
    COMMA
  }

  /** What the first row is, where the schema is given. */
  public enum FirstRow {
    DATA,
    /** A header, which tells which column holds which field. */
    NAMES,
    /** A header to pass over: columns are in the schema's order. */
    IGNORED
  }
}
