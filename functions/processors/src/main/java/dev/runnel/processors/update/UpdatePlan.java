package dev.runnel.processors.update;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.record.RecordReader;
import dev.runnel.records.BadDataException;
import dev.runnel.records.path.Operands;
import dev.runnel.records.path.Records;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All of a step's assignments, compiled for one schema. */
final class UpdatePlan {
  private final Schema input;
  private final List<Assignment> assignments;
  private final Operands operands;
  private final List<Update> updates = new ArrayList<>();
  private final Set<String> variableNames = new HashSet<>();
  private boolean readsAnyVariable;
  private boolean orderSensitive;
  private boolean changesInnerValues;
  private boolean learntFromData;

  /** The FlowFile is read only if a type cannot be told from the schema. */
  UpdatePlan(
      Schema input,
      List<Assignment> assignments,
      Operands operands,
      FlowFile flowFile,
      RecordReader reader)
      throws IOException {
    this.input = input;
    this.assignments = assignments;
    this.operands = operands;
    for (Assignment assignment : assignments) {
      Optional<DataType> known = assignment.value().type(output(), assignment.target());
      add(assignment, known.isPresent() ? known.get() : observe(assignment, flowFile, reader));
    }
  }

  private DataType observe(Assignment assignment, FlowFile flowFile, RecordReader reader)
      throws IOException {
    learntFromData = true;
    try (RecordStream records = reader.open(flowFile)) {
      return ObservedType.of(assignment, apply(records, flowFile.attributes()), operands);
    }
  }

  private void add(Assignment assignment, DataType type) {
    Conversions conversions = operands.conversions();
    Replacement value = assignment.value();
    if (assignment.target().isRoot()) {
      updates.add(RootUpdate.of(value, type, output(), conversions));
    } else if (assignment.target().fieldNames().size() == 1) {
      updates.add(new TopLevelUpdate(assignment, type, output(), conversions));
    } else {
      updates.add(new SelectionUpdate(assignment, type, output(), conversions));
      changesInnerValues = true;
    }
    value.variableNames().ifPresentOrElse(variableNames::addAll, () -> readsAnyVariable = true);
    orderSensitive |= value.isOrderSensitive();
  }

  private Schema output() {
    return updates.isEmpty() ? input : updates.getLast().schema();
  }

  /** Whether it can be used again for these. */
  boolean suits(Schema schema, List<Assignment> others) {
    return !learntFromData
        && schema.equals(input)
        && schema.name().equals(input.name())
        && others.equals(assignments);
  }

  RecordStream apply(RecordStream records, Attributes attributes) {
    Map<String, String> variables = variables(attributes);
    if (orderSensitive || readsAnyVariable || variableNames.contains(CurrentField.RECORD_INDEX)) {
      return RecordStream.of(output(), new Counting(records.batches(), variables), records);
    }
    return records.map(output(), batch -> update(batch, variables, 0));
  }

  /** Read here, since an attribute that is worked out on demand must not be on another thread. */
  private Map<String, String> variables(Attributes attributes) {
    if (readsAnyVariable) {
      return attributes.toMap();
    }
    Map<String, String> variables = new HashMap<>();
    for (String name : variableNames) {
      variables.computeIfAbsent(name, attributes::get);
    }
    return variables;
  }

  private Batch update(Batch batch, Map<String, String> variables, long recordsBefore) {
    CurrentField current = new CurrentField(variables, operands, recordsBefore);
    Update[] all = updates.toArray(new Update[0]);
    for (int i = 0; i < batch.size(); i++) {
      @Nullable Object[] row = batch.row(i);
      // Rows may share what is inside them, such as a schema's default.
      for (int field = 0; changesInnerValues && field < row.length; field++) {
        row[field] = Records.copy(row[field]);
      }
      current.nextRecord();
      try {
        for (Update update : all) {
          row = update.apply(row, current);
        }
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
      batch.set(i, row);
    }
    return batch;
  }

  /** Takes the batches in order, so that each knows how many records come before it. */
  private final class Counting implements RecordStream.Cutter {
    private final OrderedResults<Batch> batches;
    private final Map<String, String> variables;
    private long records;

    Counting(OrderedResults<Batch> batches, Map<String, String> variables) {
      this.batches = batches;
      this.variables = variables;
    }

    @Override
    public @Nullable Chunk next() throws IOException {
      Batch batch = batches.next();
      if (batch == null) {
        return null;
      }
      long before = records;
      records += batch.size();
      if (orderSensitive) {
        update(batch, variables, before);
        return () -> batch;
      }
      return () -> update(batch, variables, before);
    }
  }
}
