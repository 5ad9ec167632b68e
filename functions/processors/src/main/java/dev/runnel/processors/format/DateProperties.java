package dev.runnel.processors.format;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.time.DatePattern;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.DateFormats;
import java.util.List;
import java.util.Optional;

/** The date patterns that readers and writers of text formats share. */
public final class DateProperties {
  static final Property<Optional<DatePattern>> DATE = pattern("Date", "dd/MM/yyyy");
  static final Property<Optional<DatePattern>> TIME = pattern("Time", "HH:mm:ss");
  static final Property<Optional<DatePattern>> TIMESTAMP =
      pattern("Timestamp", "dd/MM/yyyy HH:mm:ss");

  public static final List<Setting> ALL = List.of(DATE, TIME, TIMESTAMP);

  private DateProperties() {}

  /** Conversions in the flow's zone, with the patterns that are set. */
  public static Conversions conversions(Config config) {
    return new Conversions(
        new DateFormats(config.zone(), config.get(DATE), config.get(TIME), config.get(TIMESTAMP)));
  }

  private static Property<Optional<DatePattern>> pattern(String kind, String example) {
    return Property.compiled(
            kind + " Format",
            "date pattern",
            (text, surroundings) -> DatePattern.compile(text, surroundings.zone()))
        .describedAs(
            "A pattern such as "
                + example
                + ". Without one, ISO forms and milliseconds since 1970 are read, and the"
                + " milliseconds are written.")
        .optional();
  }
}
