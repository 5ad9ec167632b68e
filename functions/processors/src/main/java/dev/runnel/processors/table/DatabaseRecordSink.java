package dev.runnel.processors.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.api.spec.Setting;
import dev.runnel.processors.table.write.TableWriter;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stores records in a table. PutDatabaseRecord is this sink and a reader in one step. */
public final class DatabaseRecordSink implements RecordSink {
  private static final Map<String, Function<String, byte[]>> BINARY_FORMATS =
      Map.of(
          "utf-8", text -> text.getBytes(UTF_8),
          "hexadecimal", text -> HexFormat.of().parseHex(text),
          "base64", text -> Base64.getDecoder().decode(text));

  static final Property<StatementType> TYPE = StatementType.property().withDefault("INSERT");

  static final Property<Evaluated<Function<String, byte[]>>> BINARY_FORMAT =
      Evaluated.property("Binary String Format", DatabaseRecordSink::binaryFormat)
          .alsoNamed("put-db-record-binary-format")
          .describedAs(
              "How text stands for the bytes of a binary column: UTF-8, Hexadecimal or Base64.")
          .withDefault("UTF-8");

  /** All but the statement type. */
  static final List<Setting> PROPERTIES =
      Stream.of(
              Target.PROPERTIES,
              List.of(
                  RecordChanges.TYPE_PATH,
                  RecordChanges.DATA_PATH,
                  BINARY_FORMAT,
                  DatabaseProperties.TIMEOUT))
          .<Setting>flatMap(List::stream)
          .toList();

  public static final ServiceSpec SPEC =
      ServiceSpec.named("DatabaseRecordSink")
          .summary("Stores PutRecord's records in a table, each FlowFile in one transaction.")
          .properties(TYPE)
          .properties(PROPERTIES)
          .example(
              "Database Connection Pooling Service: db\nTable Name: alarms\nStatement Type: UPSERT")
          .build(RecordSink.class, config -> new DatabaseRecordSink(config, TYPE));

  private final Target target;
  private final RecordChanges changes;
  private final Evaluated<Function<String, byte[]>> binaryFormat;
  private final TableWriter writer;

  DatabaseRecordSink(Config config, Property<StatementType> type) {
    target = new Target(config);
    changes = new RecordChanges(config, type);
    binaryFormat = config.get(BINARY_FORMAT);
    writer =
        new TableWriter(
            config.get(DatabaseProperties.POOL),
            config.get(DatabaseProperties.TIMEOUT).of(Attributes.none()));
  }

  private static Function<String, byte[]> binaryFormat(String name) {
    Function<String, byte[]> format = BINARY_FORMATS.get(name.strip().toLowerCase(Locale.ROOT));
    if (format == null) {
      throw new IllegalArgumentException(
          BadDataException.quote(name) + " is not allowed; choose UTF-8, Hexadecimal or Base64");
    }
    return format;
  }

  @Override
  public void store(RecordContent.Opener records, Attributes attributes) throws IOException {
    writer.write(
        records,
        target.destination(attributes, binaryFormat.of(attributes)),
        changes.of(attributes));
  }
}
