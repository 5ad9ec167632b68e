package dev.runnel.processors.attribute;

import dev.runnel.api.spec.Property;
import java.util.List;
import java.util.stream.Stream;

/** The kind of property that lists attributes. */
final class NameList {
  private NameList() {}

  static Property<List<String>> property(String name) {
    return Property.of(
        name,
        "names, separated by commas",
        text ->
            Stream.of(text.split(","))
                .map(String::strip)
                .filter(one -> !one.isEmpty())
                .distinct()
                .toList());
  }
}
