package dev.runnel.processors.database;

import dev.runnel.api.Attributes;
import dev.runnel.records.BadDataException;
import dev.runnel.records.statement.BoundSql;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values for a statement's {@code ?}, and their form as {@code sql.args.N.*} attributes. */
public record SqlArguments(List<Argument> all) {
  private static final String PREFIX = "sql.args.";
  private static final List<Names> COMMON_NAMES =
      IntStream.range(0, 64).mapToObj(Names::new).toList();

  /**
   * One value, as it travels.
   *
   * @param type a number from {@link Types}
   * @param value null for SQL's NULL
   * @param format how a date, a time or bytes are written
   */
  public record Argument(int type, @Nullable String value, @Nullable String format) {}

  private record Names(String type, String value, String format) {
    Names(int number) {
      this(PREFIX + number + ".type", PREFIX + number + ".value", PREFIX + number + ".format");
    }

    static Names of(int number) {
      return number < COMMON_NAMES.size() ? COMMON_NAMES.get(number) : new Names(number);
    }
  }

  /**
   * Reads the attributes, from number 1 up to the first that has no type.
   *
   * @throws BadDataException if a type is not a number, or a value has none
   */
  public static SqlArguments read(Attributes attributes) {
    List<Argument> all = new ArrayList<>();
    for (Names next = Names.of(1);
        attributes.get(next.type()) != null || attributes.get(next.value()) != null;
        next = Names.of(all.size() + 1)) {
      all.add(read(attributes, next));
    }
    return new SqlArguments(all);
  }

  /** The values of a template, with those for the user's own {@code ?} taken from attributes. */
  public static SqlArguments of(BoundSql statement, Attributes attributes) {
    List<Argument> all = new ArrayList<>(statement.parameters().size());
    for (BoundSql.Parameter parameter : statement.parameters()) {
      all.add(
          switch (parameter) {
            case BoundSql.TextValue(String text) -> new Argument(Types.VARCHAR, text, null);
            case BoundSql.NumberValue(BigDecimal number) ->
                new Argument(typeOf(number), number.toPlainString(), null);
            case BoundSql.NullValue() -> new Argument(Types.NULL, null, null);
            case BoundSql.UserMarker(int number) -> read(attributes, Names.of(number));
          });
    }
    return new SqlArguments(all);
  }

  /**
   * Checks in advance what {@link #of} could fail on.
   *
   * @throws BadDataException if one of the user's own {@code ?} has no argument
   */
  public static void requireUsersOwn(BoundSql statement, Attributes attributes) {
    for (BoundSql.Parameter parameter : statement.parameters()) {
      if (parameter instanceof BoundSql.UserMarker(int number)) {
        read(attributes, Names.of(number));
      }
    }
  }

  /** The type that a database gives the same number as a literal. */
  private static int typeOf(BigDecimal number) {
    int bits = number.scale() == 0 ? number.unscaledValue().bitLength() : Long.SIZE;
    return bits < Integer.SIZE ? Types.INTEGER : bits < Long.SIZE ? Types.BIGINT : Types.DECIMAL;
  }

  private static Argument read(Attributes attributes, Names names) {
    String type = attributes.get(names.type());
    try {
      return new Argument(
          Integer.parseInt(type == null ? "" : type.strip()),
          attributes.get(names.value()),
          attributes.get(names.format()));
    } catch (NumberFormatException e) {
      throw new BadDataException(
          "invalid-sql-argument",
          "the attribute %s is %s; set it to the number of a JDBC type, such as 12 for text"
              .formatted(names.type(), type == null ? "missing" : BadDataException.quote(type)),
          e);
    }
  }

  /** The attributes with these arguments in place of any that they had. */
  public Attributes writeTo(Attributes attributes) {
    Attributes.Builder builder = attributes.toBuilder();
    for (String name : attributes.names()) {
      if (name.startsWith(PREFIX)) {
        builder.remove(name);
      }
    }
    for (int i = 0; i < all.size(); i++) {
      Argument argument = all.get(i);
      Names names = Names.of(i + 1);
      builder.put(names.type(), Integer.toString(argument.type()));
      if (argument.value() != null) {
        builder.put(names.value(), argument.value());
      }
      if (argument.format() != null) {
        builder.put(names.format(), argument.format());
      }
    }
    return builder.build();
  }

  /**
   * Sets the statement's parameters.
   *
   * @param zone for a date or time that is given as an instant
   * @throws BadDataException if a value does not fit its type
   */
  public void bindTo(PreparedStatement statement, ZoneId zone) throws SQLException {
    for (int i = 0; i < all.size(); i++) {
      try {
        ArgumentBinder.bind(statement, i + 1, all.get(i), zone);
      } catch (BadDataException fault) {
        throw fault.inField(Names.of(i + 1).value());
      }
    }
  }
}
