package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.ConnectionPool;
import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.Catalog;
import dev.runnel.processors.table.catalog.Table;
import dev.runnel.processors.table.write.Destination;
import dev.runnel.records.io.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;

/** Writes a statement with parameters, for PutSQL, for each JSON object. */
public final class ConvertJSONToSQL implements Processor {
  static final Relationship SQL = Relationship.of("sql", "A statement for each object.");
  static final Relationship ORIGINAL =
      Relationship.of("original", "The input, once it is converted.");

  static final Property<StatementType> TYPE = StatementType.property();

  static final Property<Evaluated<String>> PREFIX =
      Evaluated.text("SQL Parameter Attribute Prefix")
          .alsoNamed("jts-sql-param-attr-prefix")
          .describedAs("What the attributes' names start with. PutSQL reads only the default.")
          .withDefault("sql");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("ConvertJSONToSQL")
          .summary(
              "Turns each JSON object into a statement for PutSQL. PutDatabaseRecord does both at once.")
          .properties(TYPE, PREFIX)
          .properties(Target.PROPERTIES)
          .relationships(SQL, ORIGINAL, Relationship.FAILURE)
          .forwardsContentTo(ORIGINAL)
          .writes("sql.table", "The table.")
          .writes("sql.catalog", "The database, if one is named.")
          .writes("sql.args.N.*", "The type and the value of each parameter.")
          .writes("fragment.identifier", "Shared by the statements of one input.")
          .writes("fragment.index", "Its place among them, from 0.")
          .writes("fragment.count", "How many they are.")
          .writes("mime.type", "text/plain.")
          .example("JDBC Connection Pool: db\nStatement Type: INSERT\nTable Name: orders")
          .build(ConvertJSONToSQL::new);

  private final ConnectionPool pool;
  private final StatementType type;
  private final Target target;
  private final Evaluated<String> prefix;
  private final Evaluated<String> catalogName;
  private final Catalog catalog = new Catalog();

  private ConvertJSONToSQL(Config config) {
    pool = config.get(DatabaseProperties.POOL);
    type = config.get(TYPE);
    target = new Target(config);
    prefix = config.get(PREFIX);
    catalogName = config.get(Target.CATALOG);
    if (type instanceof StatementType.FromPath) {
      throw new ConfigException(TYPE, "this step reads no record paths; use PutDatabaseRecord");
    }
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    // Avro's JSON writes each byte as one character.
    Destination destination =
        target.destination(
            input.attributes(), text -> Text.encode(text, StandardCharsets.ISO_8859_1));
    JsonStatements statements =
        new JsonStatements(destination, describe(destination), type.operation(input.attributes()));
    // The first reading finds every fault, and the count, before anything is sent.
    long count = statements.read(input.content(), (_, _) -> {});
    Attributes counted =
        input
            .attributes()
            .with("fragment.identifier", UUID.randomUUID().toString())
            .with("fragment.count", Long.toString(count));
    String start = prefix.of(counted) + ".";
    Attributes shared = describeStatements(counted, start, destination);
    statements.read(
        input.content(),
        (command, index) -> {
          Attributes.Builder own = shared.toBuilder().put("fragment.index", Long.toString(index));
          command
              .arguments()
              .writeTo(Attributes.none())
              .toMap()
              .forEach((name, value) -> own.put(start + name.substring("sql.".length()), value));
          output.send(SQL, input.withAttributes(own.build()).child(Content.of(command.sql())));
        });
    output.send(ORIGINAL, input.withAttributes(counted));
  }

  private Table describe(Destination destination) throws IOException {
    try (Connection connection = pool.borrow()) {
      return catalog.describe(connection, destination.name());
    } catch (SQLException e) {
      throw SqlFaults.translate(e);
    }
  }

  private Attributes describeStatements(
      Attributes inherited, String start, Destination destination) {
    Attributes.Builder attributes =
        inherited.toBuilder()
            .put(Attributes.MIME_TYPE, "text/plain")
            .put(start + "table", destination.name().parts().getLast().text());
    inherited.names().stream()
        .filter(name -> name.startsWith(start + "args."))
        .forEach(attributes::remove);
    String database = catalogName.of(inherited);
    return (database.isEmpty() ? attributes : attributes.put(start + "catalog", database)).build();
  }
}
