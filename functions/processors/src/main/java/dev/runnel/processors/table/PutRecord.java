package dev.runnel.processors.table;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import java.io.IOException;

/** Hands a FlowFile's records to a sink. */
public final class PutRecord implements Processor {
  static final Relationship SUCCESS = Relationship.of("success", "Every record is stored.");
  static final Relationship RETRY =
      Relationship.retry("retry", "Nothing is stored, but trying again may work.");

  static final Property<RecordReader> READER =
      Property.service("Record Reader", RecordReader.class)
          .alsoNamed("put-record-reader", "put-db-record-record-reader")
          .describedAs("Reads the input.");

  static final Property<RecordSink> SINK =
      Property.service("Record Destination Service", RecordSink.class)
          .alsoNamed("put-record-sink")
          .describedAs("Stores the records.");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("PutRecord")
          .summary("Stores records through a sink, such as DatabaseRecordSink.")
          .properties(
              READER,
              SINK,
              Property.withoutEffect(
                  "Include Zero Record Results", "put-record-include-zero-record-results"))
          .relationships(SUCCESS, RETRY, Relationship.FAILURE)
          .traits(Trait.EXTERNAL, Trait.KEEPS_CONTENT, Trait.STREAMS_RECORDS)
          .example("Record Reader: avro\nRecord Destination Service: alarm-table")
          .build(PutRecord::new);

  private final RecordReader reader;
  private final RecordSink sink;

  private PutRecord(Config config) {
    reader = config.get(READER);
    sink = config.get(SINK);
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    sink.store(() -> reader.open(input), input.attributes());
    output.send(SUCCESS, input);
  }
}
