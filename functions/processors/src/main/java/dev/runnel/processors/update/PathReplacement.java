package dev.runnel.processors.update;

import dev.runnel.api.Attributes;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.path.RecordPath;
import dev.runnel.records.path.Records;
import dev.runnel.records.path.Selection;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a record path selects, starting from the field that is being set.
 *
 * @param forRoot whether it replaces the whole record, and so must be one
 */
record PathReplacement(RecordPath path, boolean forRoot) implements Replacement {
  /** The replacement for each FlowFile. A path without expressions is compiled only once. */
  static Function<Attributes, Replacement> of(
      Expression text, boolean forRoot, Surroundings surroundings) {
    if (!text.fieldPaths().isEmpty()) {
      throw new IllegalArgumentException(
          "field() is for literal values; in a record path, write the path itself");
    }
    Optional<String> constant = text.constant();
    if (constant.isPresent()) {
      Replacement fixed =
          new PathReplacement(RecordPath.compile(constant.get(), surroundings), forRoot);
      return _ -> fixed;
    }
    List<Expression.Part> parts = text.parts();
    return attributes -> {
      try {
        return new PathReplacement(RecordPath.compile(parts, attributes, surroundings), forRoot);
      } catch (IllegalArgumentException e) {
        throw new BadDataException(
            "bad-record-path", "in the record path that the attributes give " + e.getMessage(), e);
      }
    };
  }

  @Override
  public @Nullable Object valueFor(CurrentField field) {
    List<Selection> selected = path.select(field.selection());
    Object first = selected.isEmpty() ? null : selected.getFirst().value();
    if (selected.size() <= 1 && (!forRoot || first == null || first instanceof Struct)) {
      return Records.copy(first);
    }
    if (selected.size() == 1 && first instanceof Map<?, ?> entries) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      entries.forEach((key, member) -> members.put(String.valueOf(key), Records.copy(member)));
      return Records.of(members);
    }
    return gathered(selected);
  }

  /** Several values make a record if they have different names, and an array if not. */
  private Object gathered(List<Selection> selected) {
    List<@Nullable Object> elements = new ArrayList<>(selected.size());
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Selection each : selected) {
      elements.add(Records.copy(each.value()));
      members.put(each.name(), elements.getLast());
    }
    if (members.size() == elements.size()) {
      return Records.of(members);
    }
    if (forRoot) {
      throw new BadDataException(
          "not-a-record",
          "the path selects " + elements.size() + " values of one name; select one, as with [0]");
    }
    return elements;
  }

  @Override
  public Optional<DataType> type(Schema schema, RecordPath target) {
    return path.type(schema, target).filter(type -> !forRoot || type instanceof DataType.RecordOf);
  }
}
