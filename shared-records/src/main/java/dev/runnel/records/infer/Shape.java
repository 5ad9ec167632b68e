package dev.runnel.records.infer;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.time.DatePattern;
import dev.runnel.records.value.DateFormats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that has been seen in one place of the records, from which a type is inferred. Each chunk
 * gathers a shape of its own, and merging them in order gives the same as one pass would.
 */
public final class Shape {
  public static final int MOST_FIELDS = 10_000;

  private static final List<Scalar> TEMPORAL = List.of(Scalar.DATE, Scalar.TIME, Scalar.TIMESTAMP);

  private final Set<Scalar> scalars = EnumSet.noneOf(Scalar.class);
  private final NumberShape numbers = new NumberShape();
  private @Nullable Map<String, Shape> fields;
  private @Nullable Shape elements;

  /** Merges the shapes of all chunks, each of which ends with {@link #asBatch}. */
  public static Shape of(RecordStream.Cutter chunks) throws IOException {
    OrderedResults<Batch> batches =
        RecordStream.of(Schema.of(List.of()), chunks, () -> {}).batches();
    Shape all = new Shape();
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      all.merge((Shape) requireNonNull(batch.row(0)[0]));
    }
    return all;
  }

  /** This shape as the one value of a batch, which is how chunks hand back their results. */
  public Batch asBatch() {
    Batch batch = new Batch(Place.Unit.RECORD, 1);
    batch.add(new Object[] {this}, 1);
    return batch;
  }

  /** Notes a value that is not a number. */
  public void add(Scalar type) {
    scalars.add(type);
  }

  /** Notes text, which is a date, time or timestamp if it fits the pattern set for one. */
  public void addText(String text, DateFormats dates) {
    for (Scalar type : TEMPORAL) {
      DatePattern pattern = dates.pattern(type);
      if (pattern != null && pattern.matches(text)) {
        add(type);
        return;
      }
    }
    add(Scalar.STRING);
  }

  /** Whether more text would tell nothing new, and need not be looked at. */
  public boolean hasText() {
    return scalars.contains(Scalar.STRING);
  }

  public void add(Numeral numeral) {
    numbers.add(numeral);
  }

  /** Notes a record, perhaps without fields. */
  public void addRecord() {
    fields();
  }

  /** Notes a record with this field, and gives the field's shape. */
  public Shape field(String name) {
    Shape field = fields().computeIfAbsent(name, _ -> new Shape());
    if (fields().size() > MOST_FIELDS) {
      throw new BadDataException(
          "too-large",
          "there are over "
              + MOST_FIELDS
              + " different field names; give a schema, with a map where the names are data");
    }
    return field;
  }

  /** Notes an array, and gives the shape of its elements. */
  public Shape elements() {
    if (elements == null) {
      elements = new Shape();
    }
    return elements;
  }

  private Map<String, Shape> fields() {
    if (fields == null) {
      fields = new LinkedHashMap<>();
    }
    return fields;
  }

  private void merge(Shape later) {
    scalars.addAll(later.scalars);
    numbers.merge(later.numbers);
    if (later.fields != null) {
      addRecord();
      for (Map.Entry<String, Shape> field : later.fields.entrySet()) {
        field(field.getKey()).merge(field.getValue());
      }
    }
    if (later.elements != null) {
      elements().merge(later.elements);
    }
  }

  /** The records' fields in the order first seen, all optional. */
  public Schema schema() {
    List<Field> all = new ArrayList<>();
    for (Map.Entry<String, Shape> field : fields().entrySet()) {
      all.add(Field.optional(field.getKey(), field.getValue().type()));
    }
    return Schema.of(all);
  }

  /** The type of values in a format with no types of its own, where digits may be a name. */
  public DataType typeOfText() {
    return numbers.mustStayText(!scalars.isEmpty()) ? Scalar.STRING : type();
  }

  private DataType type() {
    List<DataType> types = new ArrayList<>();
    if (!numbers.isEmpty()) {
      types.add(numbers.type());
    }
    if (scalars.contains(Scalar.STRING)) {
      // Among other text, what looks like a date is text too.
      if (scalars.contains(Scalar.BOOLEAN)) {
        types.add(Scalar.BOOLEAN);
      }
      types.add(Scalar.STRING);
    } else {
      types.addAll(scalars);
    }
    if (elements != null) {
      types.add(new DataType.ArrayOf(elements.type()));
    }
    if (fields != null) {
      types.add(new DataType.RecordOf(schema()));
    }
    return switch (types.size()) {
      case 0 -> Scalar.STRING;
      case 1 -> types.getFirst();
      default -> new DataType.Choice(List.copyOf(types));
    };
  }
}
