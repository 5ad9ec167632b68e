package dev.runnel.processors.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.testing.StepTester;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.RowConverter;
import dev.runnel.records.value.Types;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Records taken from an Avro writer unwritten are those that writing and reading would give. */
class AvroFusionTest {
  private static final String NARROW =
      """
      Schema Text: '{"type": "record", "name": "R", "fields": [{"name": "a", "type": ["null", \
      "int", "string", {"type": "long", "logicalType": "timestamp-millis"}]}, \
      {"name": "温 度", "type": "string"}]}'
      """;

  private RecordReader reader;
  private RecordWriter writer;

  private static Arbitrary<Object> values(int depth) {
    Arbitrary<Object> scalars =
        Arbitraries.oneOf(
            Arbitraries.of(true, "", "北京", "😀", UUID.fromString("1-2-3-4-5"), LocalDate.EPOCH),
            Arbitraries.of("why?", LocalTime.MAX),
            Arbitraries.integers(),
            Arbitraries.longs(),
            Arbitraries.floats(),
            Arbitraries.doubles(),
            Arbitraries.bigDecimals(),
            Arbitraries.longs().map(nanos -> Instant.ofEpochSecond(0, nanos)));
    if (depth == 0) {
      return scalars;
    }
    Arbitrary<Object> inner = values(depth - 1);
    return Arbitraries.oneOf(
        scalars,
        scalars,
        inner.injectNull(0.1).list().ofMaxSize(3),
        inner.map(value -> Map.of("key", value)),
        records(inner));
  }

  private static Arbitrary<Struct> records(Arbitrary<Object> values) {
    return values.list().ofMinSize(1).ofMaxSize(3).map(AvroFusionTest::record);
  }

  private static Struct record(List<Object> values) {
    List<Field> fields = new ArrayList<>();
    for (Object value : values) {
      DataType type = Types.of(value);
      fields.add(Field.required(List.of("a", "温 度", "c").get(fields.size()), type));
    }
    Object[] row = new Object[fields.size()];
    Arrays.setAll(
        row, i -> Conversions.in(ZoneOffset.UTC).to(fields.get(i)).convert(values.get(i)));
    return new Struct(Schema.of(fields), row);
  }

  @Provide
  Arbitrary<GivenRows> tables() {
    return records(values(2)).list().ofMinSize(1).ofMaxSize(3).map(AvroFusionTest::table);
  }

  private static GivenRows table(List<Struct> records) {
    Schema schema = records.stream().map(Struct::schema).reduce(Types::wider).orElseThrow();
    List<Object[]> rows = new ArrayList<>();
    for (Struct record : records) {
      RowConverter widening = Conversions.in(ZoneOffset.UTC).rows(record.schema(), schema);
      rows.add(widening.convert(record.values()));
    }
    return new GivenRows(schema, rows);
  }

  @Property(seed = "1", tries = 400)
  void fusedEqualsUnfused(@ForAll("tables") GivenRows table, @ForAll boolean narrow)
      throws IOException {
    buildServices(narrow ? NARROW : "");
    FlowFile input = FlowFile.of(Content.empty());
    FlowFile fused = RecordContent.replace(input, () -> table.open(input), writer);
    FlowFile unfused = RecordContent.replace(input, () -> table.open(input), writer);

    Object expected = outcome(() -> reader.open(written(unfused)));

    assertThat(outcome(() -> reader.open(fused))).isEqualTo(expected);
    assertThat(((RecordContent) fused.content()).isWritten()).isFalse();
    if (!narrow) {
      assertThat(expected).isInstanceOf(List.class);
    }
  }

  private static FlowFile written(FlowFile flowFile) throws IOException {
    return flowFile.withContent(((RecordContent) flowFile.content()).target());
  }

  private static Object outcome(RecordContent.Opener opener) throws IOException {
    try (RecordStream records = opener.open()) {
      List<Object> seen = new ArrayList<>(List.of(records.schema(), records.schema().avroText()));
      OrderedResults<Batch> batches = records.batches();
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int i = 0; i < batch.size(); i++) {
          seen.add(Arrays.asList(batch.row(i)));
        }
      }
      return seen;
    } catch (BadDataException fault) {
      return fault.getMessage();
    }
  }

  private void buildServices(String writerProperties) {
    ProcessorSpec holder =
        ProcessorSpec.named("Holder")
            .properties(ConvertRecord.READER, ConvertRecord.WRITER)
            .build(
                config -> {
                  reader = config.get(ConvertRecord.READER);
                  writer = config.get(ConvertRecord.WRITER);
                  return (_, _) -> {};
                });
    StepTester.of(holder, "Record Reader: in\nRecord Writer: out")
        .service("in", AvroReader.SPEC, "")
        .service("out", AvroRecordSetWriter.SPEC, writerProperties)
        .step();
  }
}
