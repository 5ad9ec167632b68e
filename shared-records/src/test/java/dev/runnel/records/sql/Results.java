package dev.runnel.records.sql;

import dev.runnel.records.Place;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs queries over rows in memory, and gives their results as text that is easy to compare. */
final class Results {
  static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  static final Clock CLOCK = Clock.fixed(Instant.parse("2024-02-29T20:00:00Z"), ZONE);

  private static final int ROWS_IN_A_CHUNK = 7;
  private static final MathContext TRUSTED_DIGITS = new MathContext(9);

  private Results() {}

  static Table table(Schema schema, List<Object[]> rows) {
    return table(schema, rows.size(), ROWS_IN_A_CHUNK, rows::get);
  }

  /** Like a reader, it leaves out the fields that are not wanted. Row 0 is on line 1. */
  static Table table(Schema schema, int count, int chunkSize, IntFunction<Object[]> rows) {
    return wanted -> {
      int[] unwanted =
          IntStream.range(0, schema.size())
              .filter(i -> !wanted.test(schema.field(i).name()))
              .toArray();
      AtomicInteger next = new AtomicInteger();
      return RecordStream.of(
          schema,
          () -> {
            int start = next.getAndAdd(chunkSize);
            return start >= count
                ? null
                : () -> batch(start, Math.min(start + chunkSize, count), rows, unwanted);
          },
          () -> {});
    };
  }

  private static Batch batch(int start, int end, IntFunction<Object[]> rows, int[] unwanted) {
    Batch batch = new Batch(Place.Unit.LINE, end - start);
    for (int i = start; i < end; i++) {
      Object[] row = rows.apply(i).clone();
      for (int column : unwanted) {
        row[column] = null;
      }
      batch.add(row, i + 1L);
    }
    return batch;
  }

  static List<String> of(String sql, Table table) throws IOException {
    return of(new QueryEngine(CLOCK).prepare(sql, List.of()), table);
  }

  /** Each row's values, parted by bars. Every value must have the type that the schema says. */
  static List<String> of(Query query, Table table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (RecordStream result = query.open(table)) {
      OrderedResults<Batch> batches = result.batches();
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int i = 0; i < batch.size(); i++) {
          checkTypes(result.schema(), batch.row(i));
          rows.add(row(batch.row(i)));
        }
      }
    }
    return rows;
  }

  private static void checkTypes(Schema schema, Object[] row) {
    for (int i = 0; i < row.length; i++) {
      if (row[i] != null && !Types.holds(schema.field(i).type(), row[i])) {
        throw new AssertionError(row[i] + " does not fit " + schema.field(i));
      }
    }
  }

  static String row(Object[] values) {
    return Stream.of(values).map(Results::text).collect(Collectors.joining("|"));
  }

  private static String text(Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> text;
      case Number number -> new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
      default -> Conversions.in(ZONE).text(value);
    };
  }

  /** Rows with each fraction cut to the digits that do not depend on the order of operations. */
  static List<String> rounded(List<String> rows) {
    Pattern fraction = Pattern.compile("(?<=^|\\|)-?\\d+\\.\\d+(?=$|\\|)");
    return rows.stream()
        .map(
            row ->
                fraction
                    .matcher(row)
                    .replaceAll(
                        number -> text(new BigDecimal(number.group()).round(TRUSTED_DIGITS))))
        .toList();
  }
}
