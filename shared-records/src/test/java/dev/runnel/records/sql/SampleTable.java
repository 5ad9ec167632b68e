package dev.runnel.records.sql;

import dev.runnel.records.avro.AvroSchemas;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Conversions;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** The table of the generated queries: a column of each type, with nulls and repeats. */
final class SampleTable {
  static final String AVRO_SCHEMA =
      """
      {"type": "record", "name": "Sample", "fields": [
        {"name": "id", "type": "int"},
        {"name": "i", "type": ["null", "int"]},
        {"name": "l", "type": ["null", "long"]},
        {"name": "d", "type": ["null", "double"]},
        {"name": "m", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 7, "scale": 2}]},
        {"name": "s", "type": ["null", "string"]},
        {"name": "k", "type": ["null", "string"]},
        {"name": "b", "type": ["null", "boolean"]},
        {"name": "dt", "type": ["null", {"type": "int", "logicalType": "date"}]},
        {"name": "ts", "type": ["null", {"type": "long", "logicalType": "timestamp-millis"}]}]}
      """;
  static final Schema SCHEMA = AvroSchemas.parse(AVRO_SCHEMA);
  static final List<Object[]> ROWS = rows(new Random(7));

  private SampleTable() {}

  private static List<Object[]> rows(Random random) {
    List<String> words = List.of("banana", " apple ", "", "a", "Cab bage", "50% off", "aaa", "cap");
    List<Object[]> rows = new ArrayList<>();
    for (int id = 1; id <= 24; id++) {
      Object[] row = {
        id,
        random.nextInt(-4, 9),
        random.nextLong(-5_000_000_000L, 5_000_000_000L),
        random.nextInt(-800, 800) / 16.0,
        BigDecimal.valueOf(random.nextInt(-5000, 5000), 2),
        words.get(random.nextInt(words.size())),
        List.of("a", "bb", "c").get(random.nextInt(3)),
        random.nextBoolean(),
        LocalDate.of(2020, 1, 31).plusDays(29L * random.nextInt(25)),
        Instant.parse("2020-12-30T00:00:00Z").plusSeconds(random.nextInt(30_000_000))
      };
      for (int column = 1; column < row.length; column++) {
        row[column] = random.nextInt(6) == 0 ? null : row[column];
      }
      rows.add(row);
    }
    return rows;
  }

  /** The rows as JSON lines. */
  static String json() {
    return ROWS.stream()
        .map(row -> Conversions.in(Results.ZONE).text(new Struct(SCHEMA, row)))
        .collect(Collectors.joining("\n"));
  }
}
