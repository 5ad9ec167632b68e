package dev.runnel.records;

import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The data is at fault, so trying again cannot help. The message says where, what and what to do.
 */
public final class BadDataException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int SHOWN_CHARACTERS = 80;

  private final String code;
  private final String problem;
  private final @Nullable Place place;
  private final @Nullable String field;

  /** The {@code code} is a stable name that flows can route on, such as {@code not-scalar}. */
  public BadDataException(String code, String problem) {
    this(code, problem, null, null, null);
  }

  public BadDataException(String code, String problem, Throwable cause) {
    this(code, problem, null, null, cause);
  }

  private BadDataException(
      String code,
      String problem,
      @Nullable Place place,
      @Nullable String field,
      @Nullable Throwable cause) {
    super(problem, cause, false, false);
    this.code = code;
    this.problem = problem;
    this.place = place;
    this.field = field;
  }

  /** Quotes a value for a message, cut short if it is long. */
  public static String quote(@Nullable Object value) {
    String text = String.valueOf(value);
    return '"'
        + (text.length() <= SHOWN_CHARACTERS ? text : text.substring(0, SHOWN_CHARACTERS) + "...")
        + '"';
  }

  /** The same fault, with its place unless it has one already. */
  public BadDataException at(Place where) {
    return place != null ? this : new BadDataException(code, problem, where, field, getCause());
  }

  /** The same fault inside a field. Called from the inside out, it builds a path: {@code a/b}. */
  public BadDataException inField(String name) {
    return new BadDataException(
        code, problem, place, field == null ? name : name + "/" + field, getCause());
  }

  public String code() {
    return code;
  }

  public Optional<Place> place() {
    return Optional.ofNullable(place);
  }

  public Optional<String> field() {
    return Optional.ofNullable(field);
  }

  @Override
  public String getMessage() {
    StringJoiner where = new StringJoiner(", ", "", ": ").setEmptyValue("");
    place().ifPresent(at -> where.add(at.toString()));
    field().ifPresent(name -> where.add("field \"" + name + "\""));
    return where + problem;
  }
}
