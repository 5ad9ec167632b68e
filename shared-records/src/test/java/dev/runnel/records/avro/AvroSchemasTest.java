package dev.runnel.records.avro;

import static dev.runnel.records.schema.DataType.Scalar.DATE;
import static dev.runnel.records.schema.DataType.Scalar.INT;
import static dev.runnel.records.schema.DataType.Scalar.LONG;
import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static dev.runnel.records.schema.DataType.Scalar.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroSchemasTest {
  private static String record(String fields) {
    return ("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"');
  }

  private static org.apache.avro.Schema strictly(Schema schema) {
    return new org.apache.avro.Schema.Parser().parse(AvroSchemas.toText(schema));
  }

  @Test
  void readsUnionsDefaultsAndAliases() {
    Schema schema =
        AvroSchemas.parse(
            record(
                """
                {'name':'a','type':['null','string'],'default':'x','aliases':['old']},
                {'name':'b','type':['int','null','string'],'default':null},
                {'name':'c','type':{'type':'int','logicalType':'date'},'default':1},
                {'name':'d','type':{'type':'array','items':'long'},'default':[1]},
                {'name':'e','default':{'n':2},
                 'type':{'type':'record','name':'E','fields':[{'name':'n','type':'int'}]}}
                """));

    Schema inner = Schema.of(List.of(Field.required("n", INT)));
    assertThat(schema.fields())
        .containsExactly(
            new Field("a", STRING, true, "x", List.of("old")),
            Field.optional("b", new DataType.Choice(List.of(INT, STRING))),
            new Field("c", DATE, false, LocalDate.of(1970, 1, 2), List.of()),
            new Field("d", new DataType.ArrayOf(LONG), false, List.of(1L), List.of()),
            new Field(
                "e",
                new DataType.RecordOf(inner),
                false,
                new Struct(inner, new Object[] {2}),
                List.of()));
  }

  @Test
  void writesADeclaredSchemaAsItWasDeclared() {
    String text = record("{'name':'a','type':['null','int'],'doc':'The count.'}");

    assertThat(AvroSchemas.toText(AvroSchemas.parse(text))).isEqualTo(text);
  }

  @Test
  void everyScalarComesBackTheSame() {
    Schema schema =
        Schema.of(
            Stream.of(DataType.Scalar.values())
                .map(type -> Field.optional(type.name(), type))
                .toList());

    assertThat(AvroSchemas.parse(strictly(schema).toString())).isEqualTo(schema);
  }

  @Test
  void namesThatAvroForbidsComeBack() {
    List<String> names = List.of("温度", "unit price", "unit_price", "unit-price", "1st", "");
    Schema schema = Schema.of(names.stream().map(name -> Field.optional(name, INT)).toList());

    assertThat(strictly(schema).getFields())
        .map(org.apache.avro.Schema.Field::name)
        .containsExactly("温度", "unit_price_2", "unit_price", "unit_price_3", "_1st", "_");
    assertThat(AvroSchemas.parse(AvroSchemas.toText(schema)).fieldNames()).isEqualTo(names);
  }

  @Test
  void aDeclaredSchemaMayHaveSuchNamesToo() {
    Schema schema = AvroSchemas.parse(record("{'name':'unit price','type':['null','int']}"));

    assertThat(schema.fieldNames()).containsExactly("unit price");
    assertThat(strictly(schema).getField("unit_price").schema()).hasToString("[\"null\",\"int\"]");
  }

  @Test
  void aUnionUsesEachStoredTypeOnce() {
    Schema schema =
        Schema.of(List.of(Field.optional("a", new DataType.Choice(List.of(LONG, TIMESTAMP)))));

    assertThat(strictly(schema).getField("a").schema())
        .hasToString("[\"long\",\"string\",\"null\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'name':'next','type':['null','R']}                       | contains itself
          {'name':'a','type':'integer'}                             | integer
          {'name':'a'}                                              | type
          {'name':'a','type':'int'},{'name':'a','type':'int'}       | Duplicate
          {'name':'a','type':'int','default':'many'}                | default of "a"
          {'name':'a','type':'int'},                                | line 1
          """)
  void refusesClearly(String fields, String complaint) {
    assertThatThrownBy(() -> AvroSchemas.parse(record(fields)))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void refusesASchemaThatDoublesAtEachLevel() {
    String type = "{'type':'record','name':'T0','fields':[]}";
    for (int i = 1; i < 40; i++) {
      type =
          "{'type':'record','name':'T%d','fields':[{'name':'a','type':%s},{'name':'b','type':'T%d'}]}"
              .formatted(i, type, i - 1);
    }
    String text = type.replace('\'', '"');

    assertThatThrownBy(() -> AvroSchemas.parse(text)).hasMessageContaining("simplify");
  }
}
