package dev.runnel.records.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.sql.runtime.MemoryBudget;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Types;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
  private static final int ROWS = 20_000;
  private static final Schema NUMBERED =
      Schema.of(List.of(Field.optional("id", Scalar.INT), Field.optional("k", Scalar.STRING)));
  private static final Table LARGE =
      Results.table(NUMBERED, ROWS, 500, row -> new Object[] {row, "键" + row * 7919 % 9001});

  private final MemoryBudget small = new MemoryBudget(48 << 10);

  private List<String> run(String sql, Table table, MemoryBudget budget) throws IOException {
    return Results.of(new QueryEngine(Results.CLOCK, budget).prepare(sql, List.of()), table);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from flowfile order by k desc",
        "select * from flowfile order by k limit 3000 offset 10",
        "select k, count(*), sum(id), min(id) from flowfile group by k order by k",
        "select k from flowfile except all select k from flowfile where id > 5000 order by k",
        "select id, rank() over (partition by k order by id desc) from flowfile order by id"
      })
  void spillingChangesNoResult(String sql) throws IOException {
    assertThat(run(sql, LARGE, small)).hasSizeGreaterThan(2000).isEqualTo(Results.of(sql, LARGE));
    assertThat(small.used()).isZero();
  }

  @Test
  void aLimitKeepsTheFirstRowsOfTheWholeOrder() throws IOException {
    assertThat(Results.of("select * from flowfile order by k limit 7 offset 2", LARGE))
        .isEqualTo(Results.of("select * from flowfile order by k", LARGE).subList(2, 9));
  }

  @Test
  void everyTypeOfValueSurvivesASpill() throws IOException {
    Schema inner = Schema.of(List.of(Field.optional("x", Scalar.FLOAT)));
    Object[] others = {
      new Struct(inner, new Object[] {1.5f}),
      Map.of("a", List.of(1L, 2L)),
      "é".getBytes(UTF_8),
      new UUID(1, 2),
      LocalTime.of(1, 2, 3, 4),
      LocalDateTime.of(1969, 2, 3, 4, 5, 6, 7),
      "长".repeat(20_000)
    };
    List<Field> fields = new ArrayList<>(SampleTable.SCHEMA.fields());
    Stream.of(others)
        .forEach(value -> fields.add(Field.optional("f" + fields.size(), Types.of(value))));
    Table table =
        Results.table(
            Schema.of(fields),
            SampleTable.ROWS.stream()
                .map(row -> Stream.concat(Stream.of(row), Stream.of(others)).toArray())
                .toList());

    assertThat(run("select * from flowfile order by id", table, small))
        .isEqualTo(Results.of("select * from flowfile", table));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select x.id from flowfile x join flowfile y on x.k = y.k | the right side of a join
          select row_number() over () from flowfile | one partition of a window
          select count(distinct k) from flowfile | an aggregate that keeps its values
          select listagg(k) from flowfile | an aggregate that keeps its values
          select id from flowfile where k in (select k from flowfile) | a subquery
          select (select max(id) from flowfile y where y.k = x.k) from flowfile x | a correlated subquery
          """)
  void refusesWhatCannotSpill(String sql, String culprit) {
    assertThatThrownBy(() -> run(sql, LARGE, small))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining(culprit + " needs more than");
    assertThat(small.used()).isZero();
  }

  @Test
  void aQueryThatOthersCrowdOutIsToBeTriedAgain() throws IOException {
    MemoryBudget budget = new MemoryBudget(8 << 20);
    String join = "select x.id from flowfile x join flowfile y on x.id = y.id";
    try (RecordStream other =
        new QueryEngine(Results.CLOCK, budget).prepare(join, List.of()).open(LARGE)) {
      other.next();

      assertThatThrownBy(() -> run(join, LARGE, budget)).isInstanceOf(IOException.class);
    }
    assertThat(run(join, LARGE, budget)).hasSize(ROWS);
  }

  @Test
  void aCorrelatedSubqueryReadsItsTableOnce() throws IOException {
    AtomicInteger opened = new AtomicInteger();
    Table counting =
        wanted -> {
          opened.incrementAndGet();
          return LARGE.open(wanted);
        };

    assertThat(
            Results.of(
                "select count(*) from flowfile x where id = (select max(id) from flowfile y where y.k = x.k)",
                counting))
        .containsExactly("9001");
    assertThat(opened).hasValue(2);
  }
}
