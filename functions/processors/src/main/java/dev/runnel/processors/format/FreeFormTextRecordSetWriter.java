package dev.runnel.processors.format;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import java.nio.charset.Charset;

/** Writes each record as a line of the user's own making. */
public final class FreeFormTextRecordSetWriter implements RecordWriter {
  static final Property<Expression> TEXT =
      Property.expression("Text")
          .describedAs(
              "One record's line. A name means a field or, if there is none, an attribute.");

  static final Property<Charset> CHARSET =
      Property.charset("Character Set").describedAs("The output's encoding.").withDefault("UTF-8");

  public static final ServiceSpec SPEC =
      ServiceSpec.named("FreeFormTextRecordSetWriter")
          .summary("Writes each record as a line of text, from a template.")
          .properties(TEXT, CHARSET)
          .example("Text: ${name} is ${age} years old")
          .fillingTemplate()
          .build(RecordWriter.class, FreeFormTextRecordSetWriter::new);

  private final Expression text;
  private final Charset charset;
  private final Conversions conversions;

  private FreeFormTextRecordSetWriter(Config config) {
    text = config.get(TEXT);
    charset = config.get(CHARSET);
    conversions = Conversions.in(config.zone());
  }

  @Override
  public RecordEncoder encoder(Schema schema, Attributes attributes) {
    return new TemplateEncoder(text, schema, attributes, conversions, charset);
  }
}
