package dev.runnel.records.path;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.expression.Cursor;
import dev.runnel.records.expression.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Every function of RecordPath, by name. */
final class PathFunctions {
  private record Group(List<Signature> signatures, Function<PathCall, Selector> compiler) {}

  private static final List<Group> GROUPS =
      List.of(
          new Group(PathTextFunctions.SIGNATURES, PathTextFunctions::compile),
          new Group(PathConversions.SIGNATURES, PathConversions::compile),
          new Group(PathStructures.SIGNATURES, PathStructures::compile),
          new Group(Filters.SIGNATURES, Filters::compile));

  private PathFunctions() {}

  /**
   * Compiles the call at an offset.
   *
   * @throws IllegalArgumentException if it is not valid
   */
  static Selector compile(PathCall call, int offset) {
    List<String> others = new ArrayList<>();
    for (Group group : GROUPS) {
      for (Signature signature : group.signatures()) {
        if (signature.name().equals(call.name())) {
          signature.check(call.arguments().size(), offset);
          try {
            return group.compiler().apply(call);
          } catch (BadDataException e) {
            throw Cursor.mistake(offset, e.getMessage());
          }
        }
        others.add(signature.name());
      }
    }
    throw Cursor.mistake(
        offset,
        "there is no function \"" + call.name() + "\"; " + Suggestions.advice(call.name(), others));
  }
}
