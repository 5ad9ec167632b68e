package dev.runnel.processors.database;

import dev.runnel.api.BatchProcessor.Group;
import dev.runnel.api.BatchProcessor.Item;
import dev.runnel.api.FlowFile;
import dev.runnel.records.BadDataException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the {@code fragment.*} attributes, which tie FlowFiles into one transaction. */
final class Fragments {
  private static final String IDENTIFIER = "fragment.identifier";
  private static final String COUNT = "fragment.count";
  private static final String INDEX = "fragment.index";

  private Fragments() {}

  static Optional<Group> groupOf(FlowFile flowFile, Duration timeout) {
    String id = flowFile.attribute(IDENTIFIER);
    if (id == null || flowFile.attribute(COUNT) == null) {
      return Optional.empty();
    }
    int count = number(flowFile, COUNT, 1);
    return count == 1 ? Optional.empty() : Optional.of(new Group(id, count, timeout));
  }

  /**
   * Sorts a group's FlowFiles by index.
   *
   * @throws BadDataException unless each is there exactly once
   */
  static List<Item> inOrder(List<Item> members, Group group) {
    SortedMap<Integer, Item> byIndex = new TreeMap<>();
    for (Item member : members) {
      byIndex.put(number(member.flowFile(), INDEX, 0), member);
    }
    if (byIndex.size() != group.size() || members.size() != group.size()) {
      throw new BadDataException(
          "invalid-fragments",
          ("the transaction has %s fragments, but %s came, with %s different indexes; send each"
                  + " once, or turn \"Support Fragmented Transactions\" off")
              .formatted(group.size(), members.size(), byIndex.size()));
    }
    return List.copyOf(byIndex.values());
  }

  private static int number(FlowFile flowFile, String attribute, int least) {
    String text = flowFile.attribute(attribute);
    try {
      int number = Integer.parseInt(text == null ? "" : text.strip());
      if (number >= least) {
        return number;
      }
    } catch (NumberFormatException _) {
      // Reported below, like a number that is too small.
    }
    throw new BadDataException(
        "invalid-fragments",
        "the attribute %s is %s; set it to a whole number of at least %s"
            .formatted(attribute, text == null ? "missing" : BadDataException.quote(text), least));
  }
}
