package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.ArrayOf;
import dev.runnel.records.schema.DataType.MapOf;
import dev.runnel.records.schema.DataType.RecordOf;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One move along a path, which can be made in a record or in its schema. */
sealed interface Step {
  void select(Selection from, List<Selection> found);

  List<Slot> slots(Slot from);

  /** Whether it leads from one value to no more than one. */
  default boolean isSingular() {
    return true;
  }

  /** {@code /name}. */
  record Child(String name) implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      found.add(from.field(name));
    }

    @Override
    public List<Slot> slots(Slot from) {
      return from.field(name);
    }
  }

  /** {@code ..}. */
  record Parent() implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      Selection parent = from.parent();
      if (parent != null) {
        found.add(parent);
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      Slot parent = from.parent();
      return parent == null ? List.of() : List.of(parent);
    }
  }

  /** {@code /*}: the fields that have a value. */
  record Fields() implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      if (from.value() instanceof Struct record) {
        for (Field field : record.schema().fields()) {
          if (record.get(field.name()) != null) {
            found.add(from.field(field.name()));
          }
        }
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      return from.contents(RecordOf.class);
    }

    @Override
    public boolean isSingular() {
      return false;
    }
  }

  /** {@code [*]}. */
  record Members() implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      if (from.value() instanceof List<?> elements) {
        for (int i = 0; i < elements.size(); i++) {
          found.add(from.element(elements, i));
        }
      } else if (from.value() instanceof Map<?, ?> entries) {
        for (Object key : entries.keySet()) {
          found.add(from.entry(entries, key));
        }
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      List<Slot> found = new ArrayList<>(from.contents(ArrayOf.class));
      found.addAll(from.contents(MapOf.class));
      return found;
    }

    @Override
    public boolean isSingular() {
      return false;
    }
  }

  /** {@code //name}, or {@code //*} if the name is null: fields at any depth that have a value. */
  record Descendants(@Nullable String name) implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      boolean isRecord = from.value() instanceof Struct;
      List<Selection> inside = new ArrayList<>();
      (isRecord ? new Fields() : new Members()).select(from, inside);
      for (Selection each : inside) {
        if (each.value() != null) {
          if (isRecord && accepts(each.name())) {
            found.add(each);
          }
          select(each, found);
        }
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      List<Slot> found = new ArrayList<>();
      for (Slot each : from.contents(DataType.class)) {
        if (each.name() != null && accepts(each.name())) {
          found.add(each);
        }
        found.addAll(slots(each));
      }
      return found;
    }

    private boolean accepts(String fieldName) {
      return name == null || name.equals(fieldName);
    }

    @Override
    public boolean isSingular() {
      return false;
    }
  }

  /** Indexes from one to another, both included. A negative one counts from the end. */
  record Range(int from, int to) {}

  /** {@code [0, 2..-1]}. */
  record Indexes(List<Range> ranges) implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      if (from.value() instanceof List<?> elements) {
        int size = elements.size();
        for (Range range : ranges) {
          int first = range.from() < 0 ? size + range.from() : range.from();
          int last = range.to() < 0 ? size + range.to() : range.to();
          for (int i = Math.max(first, 0); i <= last && i < size; i++) {
            found.add(from.element(elements, i));
          }
        }
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      return from.contents(ArrayOf.class);
    }

    @Override
    public boolean isSingular() {
      return ranges.size() == 1 && ranges.getFirst().from() == ranges.getFirst().to();
    }
  }

  /** {@code ['a', 'b']}. */
  record Keys(List<String> keys) implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      if (from.value() instanceof Map<?, ?> entries) {
        for (String key : keys) {
          found.add(from.entry(entries, key));
        }
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      return from.contents(MapOf.class);
    }

    @Override
    public boolean isSingular() {
      return keys.size() == 1;
    }
  }

  /** {@code [./state = 'NY']}. */
  record Filter(Selector.Condition condition) implements Step {
    @Override
    public void select(Selection from, List<Selection> found) {
      if (condition.outcomes(from).contains(true)) {
        found.add(from);
      }
    }

    @Override
    public List<Slot> slots(Slot from) {
      return List.of(from);
    }
  }
}
