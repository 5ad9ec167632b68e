package dev.runnel.processors.format;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import java.io.IOException;

/** Reads records in one format and writes them in another. */
public final class ConvertRecord implements Processor {
  static final Relationship SUCCESS = Relationship.of("success", "The records, written anew.");

  static final Property<RecordReader> READER =
      Property.service("Record Reader", RecordReader.class)
          .alsoNamed("record-reader")
          .describedAs("Reads the input.");

  static final Property<RecordWriter> WRITER =
      Property.service("Record Writer", RecordWriter.class)
          .alsoNamed("record-writer")
          .describedAs("Writes the output.");

  static final Property<Boolean> INCLUDE_EMPTY =
      Property.flag("Include Zero Record FlowFiles")
          .alsoNamed("include-zero-record-flowfiles")
          .describedAs("Whether an input without records gives an output.")
          .withDefault("true");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("ConvertRecord")
          .summary("Converts records from one format or schema to another.")
          .properties(READER, WRITER, INCLUDE_EMPTY)
          .relationships(SUCCESS, Relationship.FAILURE)
          .traits(ProcessorSpec.Trait.STREAMS_RECORDS)
          .writes("record.count", "The number of records.")
          .writes("mime.type", "The writer's format.")
          .example("Record Reader: csv\nRecord Writer: json")
          .build(ConvertRecord::new);

  private final RecordReader reader;
  private final RecordWriter writer;
  private final boolean includeEmpty;

  private ConvertRecord(Config config) {
    reader = config.get(READER);
    writer = config.get(WRITER);
    includeEmpty = config.get(INCLUDE_EMPTY);
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    FlowFile converted = RecordContent.replace(input, () -> reader.open(input), writer);
    if (includeEmpty || ((RecordContent) converted.content()).count() > 0) {
      output.send(SUCCESS, converted);
    }
  }
}
