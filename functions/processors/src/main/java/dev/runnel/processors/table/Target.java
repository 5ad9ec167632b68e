package dev.runnel.processors.table;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.Log;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.processors.table.catalog.TableName;
import dev.runnel.processors.table.write.ColumnMatcher;
import dev.runnel.processors.table.write.Destination;
import dev.runnel.processors.table.write.ValueRules;
import dev.runnel.records.BadDataException;
import dev.runnel.records.value.Conversions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The table that a step writes to, and how fields are matched with its columns. */
final class Target {
  static final Property<Evaluated<String>> TABLE =
      Evaluated.text("Table Name")
          .alsoNamed("put-db-record-table-name", "db-record-sink-table-name")
          .describedAs(
              "The table, perhaps after its schema and a dot. It is looked up, never run as SQL.");

  static final Property<Evaluated<String>> SCHEMA =
      Evaluated.text("Schema Name")
          .alsoNamed("put-db-record-schema-name", "db-record-sink-schema-name")
          .describedAs("The table's schema, if it is not the connection's.")
          .withDefault("");

  static final Property<Evaluated<String>> CATALOG =
      Evaluated.text("Database Name")
          .alsoNamed("Catalog Name", "put-db-record-catalog-name", "db-record-sink-catalog-name")
          .describedAs("The table's database, if it is not the connection's.")
          .withDefault("");

  static final Property<Evaluated<String>> UPDATE_KEYS =
      Evaluated.text("Update Keys")
          .alsoNamed("put-db-record-update-keys")
          .describedAs(
              "The columns that identify a row, with commas between; if empty, the primary key.")
          .withDefault("");

  static final Property<Evaluated<String>> DELETE_KEYS =
      Evaluated.text("Delete Keys")
          .describedAs(
              "The columns that identify a row to delete; if empty, every field must be equal.")
          .withDefault("");

  static final Property<Boolean> TRANSLATE =
      Property.flag("Translate Field Names")
          .alsoNamed("put-db-record-translate-field-names", "db-record-sink-translate-field-names")
          .describedAs(
              "Whether orderId matches the column order_id. Letter case never has to match.")
          .withDefault("true");

  /** Each as the characters to leave out; empty for the user's own pattern. */
  static final Property<String> TRANSLATION =
      Property.choice(
              "Column Name Translation Strategy",
              option("Remove Underscore", "_", "REMOVE_UNDERSCORE"),
              option("Remove Space", " ", "REMOVE_SPACE"),
              option("Remove Underscores and Spaces", "[_ ]", "REMOVE_UNDERSCORE_AND_SPACE"),
              option(
                  "Remove Regular Expression Characters",
                  "[^\\p{L}\\p{N}]",
                  "REMOVE_ALL_SPECIAL_CHAR"),
              option("Regular Expression", "", "PATTERN"))
          .describedAs("What is left out of names before they are compared.")
          .withDefault("Remove Underscore");

  static final Property<Optional<Pattern>> TRANSLATION_PATTERN =
      Property.regex("Column Name Translation Pattern")
          .describedAs("What the strategy Regular Expression leaves out.")
          .optional();

  static final Property<Boolean> FAIL_ON_FIELDS =
      Property.choice(
              "Unmatched Field Behavior",
              option("Ignore Unmatched Fields", false),
              option("Fail on Unmatched Fields", true, "Fail"))
          .alsoNamed(
              "put-db-record-unmatched-field-behavior", "db-record-sink-unmatched-field-behavior")
          .describedAs("What a field without a column means.")
          .withDefault("Ignore Unmatched Fields");

  static final Property<Log.Level> MISSING_COLUMNS =
      Property.choice(
              "Unmatched Column Behavior",
              option("Ignore Unmatched Columns", Log.Level.TRACE),
              option("Warn on Unmatched Columns", Log.Level.WARN),
              option("Fail on Unmatched Columns", Log.Level.ERROR))
          .alsoNamed(
              "put-db-record-unmatched-column-behavior", "db-record-sink-unmatched-column-behavior")
          .describedAs("What it means if a NOT NULL column has neither a field nor a default.")
          .withDefault("Fail on Unmatched Columns");

  static final Property<Boolean> ROUND =
      Property.choice("Excess Precision Behavior", option("Fail", false), option("Round", true))
          .describedAs(
              "What becomes of a decimal or a time with more digits than its column keeps.")
          .withDefault("Fail");

  static final Property<Boolean> EXACT_TABLE =
      Property.flag("Quote Table Identifiers")
          .alsoNamed(
              "put-db-record-quoted-table-identifiers",
              "db-record-sink-quoted-table-identifiers",
              "jts-quoted-table-identifiers")
          .describedAs("Whether the table's name must match in letter case.")
          .withDefault("false");

  static final List<Setting> PROPERTIES =
      List.of(
          DatabaseProperties.POOL,
          TABLE,
          SCHEMA,
          CATALOG,
          UPDATE_KEYS,
          DELETE_KEYS,
          TRANSLATE,
          TRANSLATION,
          TRANSLATION_PATTERN,
          FAIL_ON_FIELDS,
          MISSING_COLUMNS,
          ROUND,
          EXACT_TABLE,
          Property.withoutEffect(
                  "Quote Column Identifiers",
                  "put-db-record-quoted-identifiers",
                  "db-record-sink-quoted-identifiers",
                  "jts-quoted-identifiers")
              .describedAs(
                  "Has no effect: columns are always quoted, as the database spells them."),
          Property.withoutEffect("Table Schema Cache Size", "table-schema-cache-size"));

  private final Evaluated<String> table;
  private final Evaluated<String> schema;
  private final Evaluated<String> catalog;
  private final Evaluated<String> updateKeys;
  private final Evaluated<String> deleteKeys;
  private final boolean exact;
  private final boolean rounds;
  private final ColumnMatcher matcher;
  private final Conversions conversions;

  Target(Config config) {
    table = config.get(TABLE);
    schema = config.get(SCHEMA);
    catalog = config.get(CATALOG);
    updateKeys = config.get(UPDATE_KEYS);
    deleteKeys = config.get(DELETE_KEYS);
    exact = config.get(EXACT_TABLE);
    rounds = config.get(ROUND);
    conversions = Conversions.in(config.zone());
    matcher =
        new ColumnMatcher(translation(config), config.get(FAIL_ON_FIELDS), missingColumns(config));
  }

  private static UnaryOperator<String> translation(Config config) {
    if (!config.get(TRANSLATE)) {
      return name -> name;
    }
    Pattern ignored =
        config.get(TRANSLATION).isEmpty()
            ? config
                .get(TRANSLATION_PATTERN)
                .orElseThrow(
                    () ->
                        new ConfigException(
                            TRANSLATION,
                            "there is no pattern; set \"" + TRANSLATION_PATTERN.name() + "\""))
            : Pattern.compile(config.get(TRANSLATION));
    return name -> ignored.matcher(name).replaceAll("").toUpperCase(Locale.ROOT);
  }

  private static Consumer<BadDataException> missingColumns(Config config) {
    Log.Level level = config.get(MISSING_COLUMNS);
    Log log = config.host().log();
    return fault -> {
      if (level == Log.Level.ERROR) {
        throw fault;
      }
      log.log(level, fault.getMessage());
    };
  }

  /** The function reads text that is meant for a binary column. */
  Destination destination(Attributes attributes, Function<String, byte[]> textToBytes) {
    return new Destination(
        TableName.of(catalog.of(attributes), schema.of(attributes), table.of(attributes), exact),
        matcher,
        new ValueRules(conversions, textToBytes, rounds),
        updateKeys.of(attributes),
        deleteKeys.of(attributes));
  }
}
