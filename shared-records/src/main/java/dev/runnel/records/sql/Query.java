package dev.runnel.records.sql;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.calcite.Mentions;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query with the values of its parameters, and with the time that it takes for now. */
public final class Query {
  private final Mentions mentions;
  private final Function<Schema, Plan> planner;
  private final Function<Execution.Input, Execution> executions;

  Query(
      Mentions mentions,
      Function<Schema, Plan> planner,
      Function<Execution.Input, Execution> executions) {
    this.mentions = mentions;
    this.planner = planner;
    this.executions = executions;
  }

  boolean mightRead(String field) {
    return mentions.mightRead(field);
  }

  Plan planFor(Schema input) {
    return planner.apply(input);
  }

  Execution begin(Execution.Input input) {
    return executions.apply(input);
  }

  /**
   * Starts the query. Its result ends only once the whole table has been read, so that bad data
   * anywhere in it is found.
   *
   * @throws BadDataException if the query does not suit the table's schema
   */
  public RecordStream open(Table table) throws IOException {
    Scans scans = new Scans(() -> table.open(this::mightRead));
    Execution execution = begin(scans);
    try {
      Plan plan = planFor(scans.schema());
      RecordStream rows = plan.relation().open(execution);
      return RecordStream.of(
          plan.schema(),
          () -> {
            Chunk chunk = unwrapping(rows::next);
            if (chunk == null) {
              scans.finish();
              return null;
            }
            return () -> unwrapping(chunk::read);
          },
          () -> {
            try (scans;
                execution) {
              rows.close();
            }
          });
    } catch (IOException | RuntimeException e) {
      scans.close();
      throw e;
    }
  }

  /** Work in which a subquery may read. */
  @FunctionalInterface
  interface Work<T extends @Nullable Object> {
    T run() throws IOException;
  }

  static <T extends @Nullable Object> T unwrapping(Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** A batch whose rows nothing else holds, since whoever is handed it may change them. */
  static Batch copyOf(Batch batch) {
    Batch copy = batch.derived();
    for (int i = 0; i < batch.size(); i++) {
      copy.add(batch.row(i).clone(), batch.placeNumber(i));
    }
    return copy;
  }
}
