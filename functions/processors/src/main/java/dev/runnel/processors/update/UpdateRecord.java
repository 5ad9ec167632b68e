package dev.runnel.processors.update;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.path.Operands;
import dev.runnel.records.path.RecordPath;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sets fields of each record. */
public final class UpdateRecord implements Processor {
  private enum Strategy {
    LITERAL,
    RECORD_PATH
  }

  static final Relationship SUCCESS = Relationship.of("success", "The changed records.");

  static final Property<RecordReader> READER =
      Property.service("Record Reader", RecordReader.class)
          .alsoNamed("record-reader")
          .describedAs("Reads the input.");

  static final Property<RecordWriter> WRITER =
      Property.service("Record Writer", RecordWriter.class)
          .alsoNamed("record-writer")
          .describedAs("Writes the output.");

  private static final Property<Strategy> STRATEGY =
      Property.choice(
              "Replacement Value Strategy",
              option("Literal Value", Strategy.LITERAL, "literal-value"),
              option("Record Path Value", Strategy.RECORD_PATH, "record-path-value"))
          .alsoNamed("replacement-value-strategy")
          .describedAs("Whether each value is text, or a record path that finds the value.")
          .withDefault("Literal Value");

  static final DynamicProperties<Expression> UPDATES =
      DynamicProperties.like(
              Property.compiled("record path", "Expression Language", Expression::compileForRecords)
                  .describedAs(
                      "The value for the fields that the path selects; applied in the order typed."
                          + " A literal can read ${field.value}, ${field.name}, ${field.type},"
                          + " ${record.index} and any other field: ${field('/price')}."))
          .named(name -> name.stripLeading().startsWith("/"))
          .atLeastOne();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("UpdateRecord")
          .summary("Changes and adds fields of records.")
          .properties(READER, WRITER, STRATEGY, UPDATES)
          .relationships(SUCCESS, Relationship.FAILURE)
          .traits(ProcessorSpec.Trait.STREAMS_RECORDS)
          .writes("record.count", "The number of records.")
          .writes("mime.type", "The writer's format.")
          .example(
              """
              Record Reader: csv
              Record Writer: json
              /name: ${field.value:toUpper()}
              /total: ${field('/price'):multiply(${field('/quantity')})}""")
          .build(UpdateRecord::new);

  private final RecordReader reader;
  private final RecordWriter writer;
  private final Operands operands;
  private final List<Function<Attributes, Assignment>> assignments = new ArrayList<>();
  // Most FlowFiles have the schema of the one before.
  private volatile @Nullable UpdatePlan lastPlan;

  private UpdateRecord(Config config) {
    reader = config.get(READER);
    writer = config.get(WRITER);
    operands = new Operands(config.zone());
    Strategy strategy = config.get(STRATEGY);
    Surroundings surroundings = config.host().surroundings();
    config
        .get(UPDATES)
        .forEach((path, value) -> assignments.add(assignment(path, value, strategy, surroundings)));
  }

  private static Function<Attributes, Assignment> assignment(
      String path, Expression value, Strategy strategy, Surroundings surroundings) {
    RecordPath target;
    try {
      target = RecordPath.compile(path, surroundings);
    } catch (IllegalArgumentException e) {
      throw new ConfigException(path, "in the property's name " + e.getMessage());
    }
    if (!target.isLocation()) {
      throw new ConfigException(path, "a comparison cannot be set; write a filter: /a[. = 1]");
    }
    if (target.isRoot() && strategy == Strategy.LITERAL) {
      throw new ConfigException(
          path,
          "a whole record cannot be set to text; name a field, or set"
              + " \"Replacement Value Strategy\" to \"Record Path Value\"");
    }
    try {
      if (strategy == Strategy.RECORD_PATH) {
        return PathReplacement.of(value, target.isRoot(), surroundings)
            .andThen(found -> new Assignment(target, found));
      }
      Assignment literal = new Assignment(target, new LiteralReplacement(value, surroundings));
      return _ -> literal;
    } catch (IllegalArgumentException e) {
      throw new ConfigException(path, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    List<Assignment> resolved = new ArrayList<>(assignments.size());
    for (Function<Attributes, Assignment> each : assignments) {
      resolved.add(each.apply(input.attributes()));
    }
    output.send(SUCCESS, RecordContent.replace(input, () -> open(input, resolved), writer));
  }

  private RecordStream open(FlowFile input, List<Assignment> resolved) throws IOException {
    RecordStream records = reader.open(input);
    try {
      UpdatePlan plan = lastPlan;
      if (plan == null || !plan.suits(records.schema(), resolved)) {
        plan = new UpdatePlan(records.schema(), resolved, operands, input, reader);
        lastPlan = plan;
      }
      return plan.apply(records, input.attributes());
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }
}
