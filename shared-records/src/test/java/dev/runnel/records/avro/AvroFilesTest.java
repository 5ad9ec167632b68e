package dev.runnel.records.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.records.BadDataException;
import dev.runnel.records.stream.RecordStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.RandomData;

/** Holds our reading and writing equal to that of Avro's own library. */
class AvroFilesTest {
  private static final Schema EVERYTHING =
      record(
          """
          {'name':'id','type':'long'},{'name':'flag','type':'boolean'},{'name':'none','type':'null'},
          {'name':'text','type':['null','string']},{'name':'raw','type':'bytes'},
          {'name':'any','type':['int','null','double','string',{'type':'array','items':'float'}]},
          {'name':'colour','type':{'type':'enum','name':'Colour','symbols':['RED','BLUE']}},
          {'name':'hash','type':{'type':'fixed','name':'Hash','size':3}},
          {'name':'parts','type':{'type':'map','values':['null',
            {'type':'record','name':'Part','fields':[{'name':'hash','type':'Hash'}]}]}}
          """);

  private static Schema record(String fields) {
    return new Schema.Parser()
        .parse(("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"'));
  }

  private static List<GenericRecord> readByAvro(byte[] file, GenericData model) throws IOException {
    try (DataFileStream<GenericRecord> stream =
        new DataFileStream<>(
            new ByteArrayInputStream(file), new GenericDatumReader<>(null, null, model))) {
      List<GenericRecord> records = new ArrayList<>();
      stream.forEach(records::add);
      return records;
    }
  }

  private static byte[] sample(int count, long seed, BlockCodec codec, int blockBytes)
      throws IOException {
    return Samples.fileByAvro(
        EVERYTHING, new RandomData(EVERYTHING, count, seed), codec, blockBytes);
  }

  private static void assertCopies(byte[] file, BlockCodec codec) throws IOException {
    AvroEncoder encoder = Samples.encoder(AvroLayout.parse(EVERYTHING.toString()), codec);

    byte[] copy = Samples.written(encoder, Samples.open(file));

    assertThat(readByAvro(copy, GenericData.get())).isEqualTo(readByAvro(file, GenericData.get()));
  }

  @Property(seed = "1", tries = 40)
  void avroReadsBackWhatWeReadAndWrote(
      @ForAll long seed,
      @ForAll @IntRange(max = 100) int count,
      @ForAll BlockCodec from,
      @ForAll BlockCodec to)
      throws IOException {
    assertCopies(sample(count, seed, from, 2000), to);
  }

  @Example
  void cutsALargeBlockIntoChunks() throws IOException {
    for (BlockCodec codec : List.of(BlockCodec.NULL, BlockCodec.DEFLATE)) {
      byte[] file = sample(6000, 1, codec, 1 << 24);

      assertCopies(file, BlockCodec.NULL);
      assertThat(Samples.open(file).next().read().size()).isLessThan(2000);
    }
  }

  @Example
  void readsBareRecordsAcrossChunks() throws IOException {
    byte[] file = sample(2000, 2, BlockCodec.NULL, 1 << 16);
    AvroLayout layout = AvroLayout.parse(EVERYTHING.toString());
    byte[] bare = Samples.written(Samples.encoder(layout, null), Samples.open(file));
    AvroDecoder decoder = new AvroDecoder();

    RecordStream whole = decoder.datums(Samples.source(bare), layout.schema(), _ -> true);
    RecordStream cut =
        decoder.datums(
            Samples.source(Arrays.copyOf(bare, bare.length - 1)), layout.schema(), _ -> true);

    assertThat(Samples.rows(whole)).containsExactlyElementsOf(Samples.rows(Samples.open(file)));
    assertThatThrownBy(() -> Samples.rows(cut)).hasMessageStartingWith("record 2000: ");
  }

  @Property(seed = "2", tries = 30)
  void skippingOtherFieldsChangesNothing(@ForAll long seed, @ForAll @IntRange(max = 8) int field)
      throws IOException {
    byte[] file = sample(20, seed, BlockCodec.NULL, 2000);
    List<Object[]> expected = new ArrayList<>();
    for (Object[] row : Samples.rows(Samples.open(file))) {
      expected.add(new Object[row.length]);
      expected.getLast()[field] = row[field];
    }

    RecordStream narrow =
        new AvroDecoder()
            .container(Samples.source(file), EVERYTHING.getFields().get(field).name()::equals);

    assertThat(Samples.rows(narrow)).containsExactlyElementsOf(expected);
  }

  @Example
  void logicalTypesMeanWhatAvroTakesThemFor() throws IOException {
    Schema schema =
        record(
            """
            {'name':'a','type':{'type':'int','logicalType':'date'}},
            {'name':'b','type':{'type':'int','logicalType':'time-millis'}},
            {'name':'c','type':{'type':'long','logicalType':'timestamp-micros'}},
            {'name':'d','type':{'type':'long','logicalType':'local-timestamp-millis'}},
            {'name':'e','type':{'type':'string','logicalType':'uuid'}},
            {'name':'f','type':{'type':'fixed','name':'F','size':12,
                                'logicalType':'decimal','precision':25,'scale':2}}
            """);
    Object[] row = {
      LocalDate.of(2000, 1, 1),
      LocalTime.parse("23:59:59.999"),
      Instant.parse("1969-12-31T23:59:58.000001Z"),
      LocalDateTime.parse("2024-03-10T02:30:00.5"),
      new UUID(1, 2),
      new BigDecimal("-12345678901234567890.10")
    };
    GenericData model = new GenericData();
    List.of(
            new TimeConversions.DateConversion(),
            new TimeConversions.TimeMillisConversion(),
            new TimeConversions.TimestampMicrosConversion(),
            new TimeConversions.LocalTimestampMillisConversion(),
            new Conversions.UUIDConversion(),
            new Conversions.DecimalConversion())
        .forEach(model::addLogicalTypeConversion);
    AvroLayout layout = AvroLayout.parse(schema.toString());

    byte[] file =
        Samples.written(
            Samples.encoder(layout, BlockCodec.NULL),
            RecordStream.of(layout.schema(), List.<Object[]>of(row)));

    GenericRecord byAvro = readByAvro(file, model).getFirst();
    assertThat(schema.getFields()).map(field -> byAvro.get(field.pos())).containsExactly(row);
    assertThat(Samples.rows(Samples.open(file)).getFirst()).isEqualTo(row);
  }

  @Property(seed = "3", tries = 600)
  void damageIsBadDataOrGoesUnseen(@ForAll BlockCodec codec, @ForAll long seed, @ForAll byte value)
      throws IOException {
    byte[] file = sample(4, seed, codec, 200);
    file[new Random(seed).nextInt(file.length)] = value;

    Throwable fault = catchThrowable(() -> Samples.rows(Samples.open(file)));

    if (fault != null) {
      assertThat(fault).isInstanceOf(BadDataException.class);
    }
  }

  @Example
  void aFileCutAnywhereInsideItsBlockIsBadData() throws IOException {
    int header = sample(0, 1, BlockCodec.NULL, 2000).length;
    byte[] file = sample(2, 1, BlockCodec.NULL, 2000);

    for (int length = 0; length < file.length; length += length + 1 == header ? 2 : 1) {
      byte[] cut = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> Samples.rows(Samples.open(cut)))
          .isInstanceOf(BadDataException.class);
    }
  }

  @Example
  void absurdLengthsAreRefusedWithoutAllocating() {
    AvroOutput huge = new AvroOutput(0);
    huge.writeInt(Integer.MAX_VALUE - 8);
    byte[] bytes = ByteBuffer.allocate(9).put(huge.bytes(), 0, huge.length()).array();

    for (String type : List.of("'string'", "'bytes'", "{'type':'array','items':'null'}")) {
      dev.runnel.records.schema.Schema schema =
          AvroSchemas.parse(record("{'name':'a','type':" + type + "}").toString());
      assertThatThrownBy(
              () ->
                  Samples.rows(new AvroDecoder().datums(Samples.source(bytes), schema, _ -> true)))
          .isInstanceOf(BadDataException.class)
          .hasMessageStartingWith("record 1");
    }
  }
}
