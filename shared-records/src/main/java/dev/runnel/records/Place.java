package dev.runnel.records;

/** Where something stands in its input, counted from 1. */
public record Place(Unit unit, long number) {
  /** Text is counted in lines; binary formats and query results in records. */
  public enum Unit {
    LINE,
    RECORD
  }

  public static Place line(long number) {
    return new Place(Unit.LINE, number);
  }

  @Override
  public String toString() {
    return (unit == Unit.LINE ? "line " : "record ") + number;
  }
}
