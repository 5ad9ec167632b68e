package dev.runnel.records.schema;

import java.util.List;

/**
 * The type of a value. Each names the one Java class that its values have; any value may be null.
 */
public sealed interface DataType {
  /** The types without parameters. */
  enum Scalar implements DataType {
    BOOLEAN,
    /** {@code Integer}. */
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    /** {@code byte[]}. */
    BYTES,
    /** {@code LocalDate}. */
    DATE,
    /** {@code LocalTime}. */
    TIME,
    /** {@code Instant}. */
    TIMESTAMP,
    /** {@code LocalDateTime}: a wall-clock reading that no zone shifts. */
    LOCAL_TIMESTAMP,
    /** {@code java.util.UUID}. */
    UUID
  }

  /** {@code BigDecimal}. */
  record Decimal(int precision, int scale) implements DataType {}

  /** A {@code String} that is one of the symbols. */
  record Enumeration(String name, List<String> symbols) implements DataType {}

  /** {@code List<Object>}. */
  record ArrayOf(DataType element) implements DataType {}

  /** {@code Map<String, Object>}, in insertion order. */
  record MapOf(DataType value) implements DataType {}

  /** {@link Struct}. */
  record RecordOf(Schema schema) implements DataType {}

  /** A value of any one of the alternatives. */
  record Choice(List<DataType> alternatives) implements DataType {}
}
