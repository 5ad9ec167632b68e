package dev.runnel.api.spec;

/**
 * A mistake in a step's or service's properties. Constructors throw it for those that span several.
 */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What is wrong, which decides what the report points at. */
  public enum Kind {
    UNKNOWN_PROPERTY,
    REPEATED_PROPERTY,
    MISSING_PROPERTY,
    INVALID_VALUE
  }

  private final Kind kind;
  private final String property;

  /** The message says what is wrong and, after a semicolon, what to do. */
  public ConfigException(Property<?> property, String message) {
    this(property.name(), message);
  }

  /** For a property that the user named. */
  public ConfigException(String property, String message) {
    this(Kind.INVALID_VALUE, property, message);
  }

  ConfigException(Kind kind, String property, String message) {
    super(message, null, false, false);
    this.kind = kind;
    this.property = property;
  }

  public Kind kind() {
    return kind;
  }

  public String property() {
    return property;
  }
}
