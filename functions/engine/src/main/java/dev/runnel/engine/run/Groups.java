package dev.runnel.engine.run;

import dev.runnel.api.BatchProcessor;
import dev.runnel.records.BadDataException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds FlowFiles at a batching step until the rest of their group has come. */
final class Groups {
  static final int LARGEST = 100_000;

  /** Some or all of a group. */
  record Gathering(BatchProcessor.Group group, List<Work> members, long since) {
    BadDataException incomplete() {
      return new BadDataException(
          "incomplete-group",
          "only "
              + members.size()
              + " of the "
              + group.size()
              + " fragments of "
              + BadDataException.quote(group.id())
              + " arrived; look for the others among the dead letters, or on a route that does not lead here");
    }
  }

  private final Map<String, Gathering> open = new LinkedHashMap<>();

  /** Adds a member, with a hold on its ticket, and returns the whole group if that completes it. */
  synchronized List<Work> add(BatchProcessor.Group group, Work work) {
    if (group.size() > LARGEST) {
      throw new BadDataException(
          "group-too-large",
          "a group of "
              + group.size()
              + " fragments is past the limit of "
              + LARGEST
              + "; split the data into smaller parts first");
    }
    Gathering gathering =
        open.computeIfAbsent(
            group.id(), _ -> new Gathering(group, new ArrayList<>(), System.nanoTime()));
    work.ticket.hold();
    gathering.members().add(work);
    if (gathering.members().size() < gathering.group().size()) {
      return List.of();
    }
    open.remove(group.id());
    return gathering.members();
  }

  /** Takes out the groups that have timed out, or all of them if nothing more can come. */
  synchronized List<Gathering> expire(boolean all) {
    List<Gathering> expired = new ArrayList<>();
    open.values()
        .removeIf(
            waiting ->
                (all || Waits.hasPassed(waiting.group().timeout(), waiting.since()))
                    && expired.add(waiting));
    return expired;
  }
}
