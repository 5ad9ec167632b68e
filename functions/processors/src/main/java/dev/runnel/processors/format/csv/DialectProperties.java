package dev.runnel.processors.format.csv;

import static dev.runnel.api.spec.Option.option;
import static dev.runnel.records.BadDataException.quote;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.BadDataException;
import dev.runnel.records.csv.CsvDialect;
import dev.runnel.records.expression.Expression;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** The properties that say how values are marked off, which the reader and the writer share. */
final class DialectProperties {
  static final Property<CsvFormat> FORMAT =
      Property.choice(
              "CSV Format",
              option("Custom Format", CsvFormat.CUSTOM, "custom"),
              option("RFC 4180", CsvFormat.RFC_4180, "rfc-4180"),
              option("Microsoft Excel", CsvFormat.EXCEL, "excel"),
              option("Tab-Delimited", CsvFormat.TABS, "tdf"),
              option("MySQL Format", CsvFormat.MYSQL, "mysql"),
              option("Informix Unload", CsvFormat.INFORMIX, "informix-unload"),
              option(
                  "Informix Unload Escape Disabled", CsvFormat.INFORMIX_CSV, "informix-unload-csv"))
          .describedAs(
              "A named dialect fixes the separators, quoting, escapes, comments, nulls and"
                  + " trimming; only the custom one takes them from the other properties.")
          .withDefault("Custom Format");

  static final Property<Expression> SEPARATOR =
      Property.expression("Value Separator")
          .describedAs(
              "The character between values; \\t is a tab. When it is not set, a reader takes"
                  + " whichever of , ; tab and | the header uses.")
          .withDefault(",");

  static final Property<Expression> QUOTE =
      Property.expression("Quote Character")
          .describedAs("The character around a value that holds a separator or a line break.")
          .withDefault("\"");

  static final Property<Optional<Expression>> ESCAPE =
      Property.expression("Escape Character")
          .describedAs(
              "The character that takes away the next one's meaning. Without one, a quote inside"
                  + " quotes is doubled and a backslash is text.")
          .optional();

  static final Property<Optional<Expression>> COMMENT =
      Property.expression("Comment Marker")
          .describedAs("The character that starts a comment line.")
          .optional();

  static final Property<Optional<String>> NULL_TEXT =
      Property.text("Null String").describedAs("The text that stands for null.").optional();

  static final Property<Boolean> TRIM =
      Property.flag("Trim Fields")
          .describedAs("Whether white space around a value is dropped.")
          .withDefault("true");

  static final Property<Charset> CHARSET =
      Property.charset("Character Set")
          .alsoNamed("csvutils-character-set")
          .describedAs("The text's encoding.")
          .withDefault("UTF-8");

  static final List<Setting> ALL =
      List.of(FORMAT, SEPARATOR, QUOTE, ESCAPE, COMMENT, NULL_TEXT, TRIM, CHARSET);

  private static final char LAST_ASCII = 127;

  private DialectProperties() {}

  /** The dialect for a FlowFile's attributes. One that does not depend on them is checked now. */
  static Function<Attributes, CsvDialect> compile(Config config, boolean reading, boolean trims) {
    Charset charset = config.get(CHARSET);
    if (config.get(FORMAT) != CsvFormat.CUSTOM) {
      CsvDialect named = config.get(FORMAT).dialect(charset, reading);
      return _ -> named;
    }
    List<Mark> marks =
        List.of(
            new Mark(SEPARATOR, config.get(SEPARATOR)),
            new Mark(QUOTE, config.get(QUOTE)),
            new Mark(ESCAPE, config.get(ESCAPE).orElse(null)),
            new Mark(COMMENT, config.get(COMMENT).orElse(null)));
    String nullText = config.get(NULL_TEXT).map(DialectProperties::withControls).orElse(null);
    Function<Attributes, CsvDialect> evaluate =
        attributes -> {
          try {
            return new CsvDialect(
                marks.get(0).in(attributes),
                marks.get(1).in(attributes),
                marks.get(2).in(attributes),
                marks.get(3).in(attributes),
                nullText,
                trims,
                charset);
          } catch (IllegalArgumentException e) {
            throw new ConfigException(SEPARATOR, String.valueOf(e.getMessage()));
          }
        };
    if (marks.stream().allMatch(Mark::isConstant)) {
      CsvDialect constant = evaluate.apply(Attributes.none());
      return _ -> constant;
    }
    return attributes -> {
      try {
        return evaluate.apply(attributes);
      } catch (ConfigException e) {
        throw new BadDataException("wrong-dialect", String.valueOf(e.getMessage()), e);
      }
    };
  }

  /** The text with {@code \t}, {@code \n} and {@code \r} as the characters that they spell. */
  static String withControls(String text) {
    return text.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
  }

  /** A property that gives one character. */
  private record Mark(Property<?> property, @Nullable Expression expression) {
    boolean isConstant() {
      return expression == null || expression.constant().isPresent();
    }

    char in(Attributes attributes) {
      String typed = expression == null ? "" : expression.evaluate(attributes);
      boolean isSeparator = property.equals(SEPARATOR);
      if (typed.isEmpty() && !isSeparator) {
        return CsvDialect.NONE;
      }
      String text =
          typed.matches("\\\\([tbf\\\\\"']|u\\p{XDigit}{4}|[0-7]{1,3})")
              ? StringEscapeUtils.unescapeJava(typed)
              : typed;
      if (text.length() != 1
          || Character.isSurrogate(text.charAt(0))
          || (text.charAt(0) > LAST_ASCII && !isSeparator)) {
        throw new ConfigException(
            property,
            "\"%s\" is %s; give one %scharacter, as itself or like \\t or \\u0001"
                .formatted(property.name(), quote(typed), isSeparator ? "" : "ASCII "));
      }
      return text.charAt(0);
    }
  }
}
