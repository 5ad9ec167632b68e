package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A path proper: steps from the root, or from the context. */
record Route(boolean absolute, List<Step> steps) implements Selector {
  @Override
  public List<Selection> select(Selection context) {
    List<Selection> current = List.of(absolute ? context.top() : context);
    for (Step step : steps) {
      List<Selection> next = new ArrayList<>(current.size());
      for (Selection each : current) {
        step.select(each, next);
      }
      current = next;
    }
    return current;
  }

  /** After a wildcard for fields, it passes only through fields that the schema has. */
  List<Slot> slots(Slot context) {
    List<Slot> current = List.of(absolute ? context.top() : context);
    boolean searching = false;
    for (Step step : steps) {
      Set<Slot> next = new LinkedHashSet<>();
      current.forEach(each -> next.addAll(step.slots(each)));
      searching |= step instanceof Step.Fields || step instanceof Step.Descendants;
      if (searching) {
        next.removeIf(slot -> slot.type() == null);
      }
      current = List.copyOf(next);
    }
    return current;
  }

  @Override
  public @Nullable DataType type(Slot context) {
    if (!steps.stream().allMatch(Step::isSingular)) {
      return null;
    }
    return slots(context).stream()
        .map(Slot::type)
        .filter(Objects::nonNull)
        .reduce(Types::wider)
        .orElse(DataType.Scalar.STRING);
  }
}
