package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.table.write.Changes;
import dev.runnel.processors.table.write.Operation;
import dev.runnel.records.BadDataException;
import dev.runnel.records.path.RecordPath;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.stream.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds in a record what is to be done, and with which part of it. */
final class RecordChanges {
  static final Property<Optional<RecordPath>> TYPE_PATH =
      Property.compiled("Statement Type Record Path", "RecordPath", RecordPath::compile)
          .describedAs(
              "Selects each record's statement type, or Debezium's letter for it: c, r, u or d.")
          .optional();

  static final Property<Optional<RecordPath>> DATA_PATH =
      Property.compiled("Data Record Path", "RecordPath", RecordPath::compile)
          .describedAs("Selects the records inside each record that are stored in its place.")
          .optional();

  private final StatementType type;
  private final Optional<RecordPath> typePath;
  private final Optional<RecordPath> dataPath;

  RecordChanges(Config config, Property<StatementType> property) {
    type = config.get(property);
    typePath = type instanceof StatementType.FromPath ? config.get(TYPE_PATH) : Optional.empty();
    dataPath = config.get(DATA_PATH);
    if (type instanceof StatementType.FromPath && typePath.isEmpty()) {
      throw new ConfigException(property, "there is no path; set \"" + TYPE_PATH.name() + "\"");
    }
  }

  Changes of(Attributes attributes) {
    if (typePath.isPresent()) {
      return (schema, batch) ->
          runs(schema, batch, record -> Operation.named(typePath.get().first(record)));
    }
    Operation operation = type.operation(attributes);
    return dataPath.isEmpty()
        ? Changes.all(operation)
        : (schema, batch) -> runs(schema, batch, _ -> operation);
  }

  private List<Changes.Run> runs(
      Schema schema, Batch batch, Function<Struct, Operation> operations) {
    List<Changes.Run> runs = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      Struct record = new Struct(schema, batch.row(i));
      try {
        Operation operation = operations.apply(record);
        for (Struct data : data(record)) {
          if (runs.isEmpty()
              || runs.getLast().operation() != operation
              || !runs.getLast().schema().equals(data.schema())) {
            runs.add(
                new Changes.Run(operation, data.schema(), new Batch(batch.place(i).unit(), 1)));
          }
          runs.getLast().records().add(data.values(), batch.placeNumber(i));
        }
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
    }
    return runs;
  }

  private List<Struct> data(Struct record) {
    if (dataPath.isEmpty()) {
      return List.of(record);
    }
    List<Struct> found = new ArrayList<>();
    for (Object selected : dataPath.get().values(record)) {
      for (Object value :
          selected instanceof List<?> several ? several : Collections.singleton(selected)) {
        if (!(value instanceof Struct data)) {
          throw new BadDataException(
              "not-a-record",
              "%s selects %s; make \"%s\" select a record"
                  .formatted(
                      dataPath.get(),
                      value == null ? "nothing" : BadDataException.quote(value),
                      DATA_PATH.name()));
        }
        found.add(data);
      }
    }
    return found;
  }
}
