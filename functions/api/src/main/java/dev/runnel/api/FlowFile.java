package dev.runnel.api;

import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A piece of data on its way through a flow: attributes and content, both immutable. */
public record FlowFile(Attributes attributes, Content content) {
  public FlowFile {
    attributes = attributes.describing(content);
  }

  /**
   * A new FlowFile, with its own {@code uuid}, the same as its {@code filename}, and a {@code
   * path}.
   */
  public static FlowFile of(Content content) {
    return of(content, Attributes.none());
  }

  /** A new FlowFile whose attributes are added to, or replace, those of {@link #of(Content)}. */
  public static FlowFile of(Content content, Map<String, String> attributes) {
    return of(content, Attributes.of(attributes));
  }

  /** Like {@link #of(Content, Map)}, for attributes that many FlowFiles share. */
  public static FlowFile of(Content content, Attributes given) {
    LazyId id = new LazyId();
    Attributes.Builder attributes = given.toBuilder();
    if (given.get(Attributes.PATH) == null) {
      attributes.put(Attributes.PATH, "./");
    }
    if (given.get(Attributes.FILENAME) == null) {
      attributes.putDeferred(Attributes.FILENAME, id);
    }
    if (given.get(Attributes.UUID) == null) {
      attributes.putDeferred(Attributes.UUID, id);
    }
    return new FlowFile(attributes.build(), content);
  }

  /** Another FlowFile made from this one: the same attributes, but its own {@code uuid}. */
  public FlowFile child(Content childContent) {
    return new FlowFile(
        attributes.toBuilder().putDeferred(Attributes.UUID, new LazyId()).build(), childContent);
  }

  public @Nullable String attribute(String name) {
    return attributes.get(name);
  }

  public FlowFile withAttribute(String name, String value) {
    return withAttributes(attributes.with(name, value));
  }

  public FlowFile withAttributes(Attributes replacement) {
    return new FlowFile(replacement, content);
  }

  public FlowFile withContent(Content replacement) {
    return new FlowFile(attributes, replacement);
  }

  /** This FlowFile, with the {@code error.*} attributes that say why it failed at a step. */
  public FlowFile failedAt(String step, BadDataException fault, Secrets secrets) {
    Attributes.Builder failed =
        attributes.toBuilder()
            .put("error.step", step)
            .put("error.code", fault.code())
            .put("error.message", secrets.redact(fault.getMessage()))
            .remove("error.line")
            .remove("error.record")
            .remove("error.field");
    fault
        .place()
        .ifPresent(
            at ->
                failed.put(
                    at.unit() == Place.Unit.LINE ? "error.line" : "error.record",
                    Long.toString(at.number())));
    fault.field().ifPresent(field -> failed.put("error.field", field));
    return withAttributes(failed.build());
  }
}
