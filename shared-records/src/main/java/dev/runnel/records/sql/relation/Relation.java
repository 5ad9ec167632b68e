package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A compiled query or part of one. No operator changes a row that it is handed.
 *
 * @param stage how to get it from the input one batch at a time, if that is possible
 */
public record Relation(List<DataType> types, Opener opener, Optional<Stage> stage) {
  /** Starts to produce the rows. */
  @FunctionalInterface
  public interface Opener {
    RecordStream open(Execution execution) throws IOException;
  }

  /** Turns a batch into another, on any thread. */
  @FunctionalInterface
  public interface Stage {
    Batch apply(Batch batch, Execution execution);
  }

  /** Works on rows in their order. It adds whatever it needs closed to {@code resources}. */
  @FunctionalInterface
  interface Operator {
    Rows apply(Rows input, Execution execution, List<Closeable> resources) throws IOException;
  }

  static Relation of(List<DataType> types, Opener opener) {
    return new Relation(types, opener, Optional.empty());
  }

  static Relation input(Schema schema) {
    return new Relation(
        schema.fields().stream().map(Field::type).toList(),
        Execution::openInput,
        Optional.of((batch, _) -> batch));
  }

  public RecordStream open(Execution execution) throws IOException {
    return opener.open(execution);
  }

  Term column(int position) {
    return Term.column(types, position);
  }

  List<Term> columns(int count) {
    return IntStream.range(0, count).mapToObj(this::column).toList();
  }

  List<Term> columns() {
    return columns(types.size());
  }

  Relation map(List<DataType> result, Stage next) {
    return new Relation(
        result,
        execution -> open(execution).map(Rows.UNNAMED, batch -> next.apply(batch, execution)),
        stage.map(first -> (batch, run) -> next.apply(first.apply(batch, run), run)));
  }

  /** Applies an operator, which does not start before its first row is asked for. */
  Relation through(List<DataType> result, Operator operator) {
    return of(
        result,
        execution -> {
          List<Closeable> resources = new ArrayList<>();
          return Rows.deferred(
                  () -> operator.apply(rows(execution, resources), execution, resources))
              .toStream(() -> closeAll(resources));
        });
  }

  Rows rows(Execution execution, List<Closeable> resources) throws IOException {
    RecordStream stream = open(execution);
    resources.add(stream);
    return Rows.of(stream);
  }

  static void closeAll(List<Closeable> resources) throws IOException {
    if (!resources.isEmpty()) {
      try (Closeable _ = resources.removeLast()) {
        closeAll(resources);
      }
    }
  }

  Relation filter(Evaluator condition) {
    return map(
        types,
        (batch, execution) -> {
          Batch kept = batch.derived();
          for (int i = 0; i < batch.size(); i++) {
            try {
              if (condition.evaluate(batch.row(i), execution) instanceof Boolean holds && holds) {
                kept.add(batch.row(i), batch.placeNumber(i));
              }
            } catch (RuntimeException e) {
              throw Faults.ofData(e).at(batch.place(i));
            }
          }
          return kept;
        });
  }

  Relation project(List<Term> terms) {
    return project(terms, List.of());
  }

  /** The names, if there are any, are for error messages. */
  Relation project(List<Term> terms, List<String> names) {
    return terms.equals(columns()) ? this : map(Term.types(terms), new Projection(terms, names));
  }
}
