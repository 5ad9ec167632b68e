package dev.runnel.processors.table.read;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.Output;
import dev.runnel.api.State;
import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.SqlText;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Numbers;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A watermark's position as a step's state: each value as text, with every digit. */
public final class Bookmark {
  private static final String VERSION_KEY = "version";
  private static final String VERSION = "1";

  private final State state;
  private final Watermark watermark;
  private final Conversions conversions;
  private final String prefix;

  /** A position is kept for each table and list of columns, since it means nothing for another. */
  public Bookmark(State state, String table, Watermark watermark, ZoneId zone) {
    this.state = state;
    this.watermark = watermark;
    this.conversions = Conversions.in(zone);
    this.prefix = table + "(" + watermark.list().toLowerCase(Locale.ROOT) + ").";
  }

  /**
   * The saved position or, with none, the given one.
   *
   * @param initial values by column name, for as many of the leading columns as have one
   */
  public Position load(Map<String, String> initial) {
    String version = state.get(VERSION_KEY);
    if (version != null && !version.equals(VERSION)) {
      throw new BadDataException(
          "unknown-state",
          "the saved position has the format "
              + version
              + "; use the release of Runnel that saved it, or remove the state");
    }
    Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    given.putAll(initial);
    List<Object> values = new ArrayList<>();
    for (Column column : watermark.columns()) {
      String saved = state.get(prefix + (values.size() + 1));
      String text = saved != null ? saved : given.get(column.name());
      if (text == null || (saved == null && text.isBlank())) {
        break;
      }
      values.add(parse(column, text));
    }
    return new Position(values);
  }

  /** Whether a position is saved, even the start. */
  public boolean exists() {
    return state.get(prefix + "begun") != null;
  }

  /** Saves the position once the output's data is safe. */
  public void save(Position position, Output output) {
    output.remember(VERSION_KEY, VERSION);
    output.remember(prefix + "begun", "true");
    for (int i = 0; i < position.values().size(); i++) {
      output.remember(prefix + (i + 1), text(position.values().get(i)));
    }
  }

  public static String text(Object value) {
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : SqlText.of(value);
  }

  private Object parse(Column column, String text) {
    try {
      return switch (column.type(watermark.dialect())) {
        case Scalar.BYTES -> HexFormat.of().parseHex(text);
        case DataType.Decimal _ -> Numbers.toDecimal(text);
        case DataType type -> requireNonNull(conversions.to(type).convert(text));
      };
    } catch (BadDataException | IllegalArgumentException e) {
      throw new BadDataException(
          "unfit-position",
          "%s is not a value of the column \"%s\"; correct its initial.maxvalue, or remove the saved state"
              .formatted(BadDataException.quote(text), column.name()),
          e);
    }
  }
}
