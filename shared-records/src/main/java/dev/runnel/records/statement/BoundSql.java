package dev.runnel.records.statement;

import java.math.BigDecimal;
import java.util.List;

/** A statement, and what goes in each of its {@code ?}, in order. */
public record BoundSql(String sql, List<Parameter> parameters) {
  /** What goes in one {@code ?}. */
  public sealed interface Parameter {}

  /** What stood in quotes. */
  public record TextValue(String value) implements Parameter {}

  /** A bare number. */
  public record NumberValue(BigDecimal value) implements Parameter {}

  /** A bare {@code NULL}. */
  public record NullValue() implements Parameter {}

  /** A {@code ?} that the user typed, counted from 1 among those. */
  public record UserMarker(int number) implements Parameter {}
}
