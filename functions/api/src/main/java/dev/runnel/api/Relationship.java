package dev.runnel.api;

/** A way out of a step. Its kind decides what happens when the flow leaves it unconnected. */
public record Relationship(String name, Kind kind, String description) {
  public static final Relationship FAILURE =
      failure("failure", "The data is bad, and goes on untouched.");

  /** What becomes of a FlowFile on an unconnected relationship. */
  public enum Kind {
    /** It is dropped. */
    ORDINARY,
    /** It goes to the dead letters. */
    FAILURE,
    /** The step tries it again after a pause. */
    RETRY,
    /** The user made this relationship, so it must be connected. */
    ROUTE
  }

  public static Relationship of(String name, String description) {
    return new Relationship(name, Kind.ORDINARY, description);
  }

  public static Relationship failure(String name, String description) {
    return new Relationship(name, Kind.FAILURE, description);
  }

  public static Relationship retry(String name, String description) {
    return new Relationship(name, Kind.RETRY, description);
  }

  public static Relationship route(String name) {
    return new Relationship(name, Kind.ROUTE, "");
  }
}
