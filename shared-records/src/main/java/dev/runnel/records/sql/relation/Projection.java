package dev.runnel.records.sql.relation;

import dev.runnel.records.BadDataException;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.stream.Batch;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each row anew from terms. */
final class Projection implements Relation.Stage {
  private static final int COMPUTED = -1;

  private final Evaluator[] evaluators;
  private final int[] sources;
  private final List<String> names;

  Projection(List<Term> terms, List<String> names) {
    this.evaluators = Term.evaluators(terms);
    this.sources =
        Stream.of(evaluators)
            .mapToInt(each -> each instanceof Evaluator.Column(int position) ? position : COMPUTED)
            .toArray();
    this.names = names;
  }

  @Override
  public Batch apply(Batch batch, Execution execution) {
    Batch result = batch.derived();
    for (int i = 0; i < batch.size(); i++) {
      try {
        result.add(project(batch.row(i), execution), batch.placeNumber(i));
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
    }
    return result;
  }

  private @Nullable Object[] project(@Nullable Object[] row, Execution execution) {
    @Nullable Object[] values = new Object[sources.length];
    for (int i = 0; i < values.length; i++) {
      try {
        values[i] =
            sources[i] == COMPUTED ? evaluators[i].evaluate(row, execution) : row[sources[i]];
      } catch (RuntimeException e) {
        BadDataException fault = Faults.ofData(e);
        boolean named = i < names.size() && !names.get(i).contains("$") && fault.field().isEmpty();
        throw named ? fault.inField(names.get(i)) : fault;
      }
    }
    return values;
  }
}
