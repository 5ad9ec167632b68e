package dev.runnel.processors.table;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import java.io.IOException;

/** Applies a FlowFile's records to a table. */
public final class PutDatabaseRecord implements Processor {
  static final Property<StatementType> TYPE = StatementType.property();

  static final Property<Boolean> ROLLBACK =
      Property.flag("Rollback On Failure")
          .alsoNamed("rollback-on-failure")
          .describedAs(
              "Whether bad data holds up the step, and is tried until it works, instead of going to failure.")
          .withDefault("false");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("PutDatabaseRecord")
          .summary(
              "Inserts, updates or deletes a row for each record, each FlowFile in one transaction.")
          .properties(PutRecord.READER, TYPE)
          .properties(DatabaseRecordSink.PROPERTIES)
          .properties(
              ROLLBACK,
              onlyFalse("Database Session AutoCommit", "database-session-autocommit")
                  .describedAs("A FlowFile is always one transaction."),
              onlyFalse("Allow Multiple SQL Statements", "put-db-record-allow-multiple-statements")
                  .describedAs("Records never hold SQL; PutSQL runs statements."),
              DatabaseProperties.DATABASE_TYPE,
              Property.withoutEffect("Maximum Batch Size", "put-db-record-max-batch-size"))
          .relationships(PutRecord.SUCCESS, PutRecord.RETRY, Relationship.FAILURE)
          .traits(Trait.EXTERNAL, Trait.KEEPS_CONTENT, Trait.STREAMS_RECORDS)
          .example(
              """
              Record Reader: csv
              Database Connection Pooling Service: db
              Table Name: orders
              Statement Type: UPSERT""")
          .build(PutDatabaseRecord::new);

  private final RecordReader reader;
  private final RecordSink sink;
  private final boolean holdsOnFailure;

  private PutDatabaseRecord(Config config) {
    reader = config.get(PutRecord.READER);
    sink = new DatabaseRecordSink(config, TYPE);
    holdsOnFailure = config.get(ROLLBACK);
  }

  private static Property<Boolean> onlyFalse(String name, String storedName) {
    return Property.choice(name, option("false", false)).alsoNamed(storedName).withDefault("false");
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    try {
      sink.store(() -> reader.open(input), input.attributes());
    } catch (BadDataException fault) {
      if (holdsOnFailure) {
        throw new UnavailableException(
            "\"" + ROLLBACK.name() + "\" holds the data back: " + fault.getMessage(), fault);
      }
      throw fault;
    }
    output.send(PutRecord.SUCCESS, input);
  }
}
