package dev.runnel.api;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.content.Content;
import dev.runnel.records.expression.Variables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile's attributes, immutable. A change adds a thin layer over the old ones instead of
 * copying them, and a value may be left to be worked out when it is first read.
 */
public final class Attributes implements Variables {
  public static final String UUID = "uuid";
  public static final String FILENAME = "filename";
  public static final String PATH = "path";
  public static final String MIME_TYPE = "mime.type";

  private static final Attributes NONE = new Attributes(null, new Object[0], 0, Map.of(), 0, null);
  private static final Object REMOVED = new Object();
  private static final int LONGEST_SCAN = 48;

  /** A value that is worked out on demand. It must give the same text each time. */
  @FunctionalInterface
  public interface Deferred {
    String get();
  }

  private final @Nullable Attributes below;
  private final Object[] namesAndValues;
  private final int length;
  private final Map<String, Object> base;
  private final int scanLength;
  private final long enteredAt;

  /**
   * Set on the attributes that a FlowFile holds, and never on layers below, which would keep old
   * content alive.
   */
  private final @Nullable Content described;

  private Attributes(
      @Nullable Attributes below,
      Object[] namesAndValues,
      int length,
      Map<String, Object> base,
      long enteredAt,
      @Nullable Content described) {
    this.enteredAt = enteredAt;
    this.described = described;
    this.below = below;
    this.namesAndValues = namesAndValues;
    this.length = length;
    this.base = base;
    this.scanLength = length / 2 + (below == null ? 0 : below.scanLength);
  }

  public static Attributes none() {
    return NONE;
  }

  public static Attributes of(Map<String, String> values) {
    return NONE.toBuilder().putAll(values).build();
  }

  @Override
  public @Nullable String get(String name) {
    int hash = name.hashCode();
    for (Attributes layer = this; layer != null; layer = layer.below) {
      Object[] entries = layer.namesAndValues;
      for (int i = layer.length - 2; i >= 0; i -= 2) {
        String candidate = (String) entries[i];
        if (candidate.hashCode() == hash && candidate.equals(name)) {
          return text(entries[i + 1]);
        }
      }
    }
    Object value = base.get(name);
    return value == null && described != null ? fact(name, described) : text(value);
  }

  /** What NiFi lets an expression read about a FlowFile, though it is not an attribute. */
  private @Nullable String fact(String name, Content content) {
    try {
      return switch (name) {
        case "fileSize" -> Long.toString(content.size());
        case "entryDate", "lineageStartDate" -> Long.toString(enteredAt);
        default -> null;
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** These attributes, as those of a FlowFile with this content. */
  Attributes describing(Content content) {
    return new Attributes(
        below,
        namesAndValues,
        length,
        base,
        enteredAt == 0 ? System.currentTimeMillis() : enteredAt,
        content);
  }

  private static @Nullable String text(@Nullable Object value) {
    return value instanceof String text
        ? text
        : value instanceof Deferred deferred ? deferred.get() : null;
  }

  @Override
  public Set<String> names() {
    return Collections.unmodifiableSet(flattened().keySet());
  }

  /** A copy, in the order that the names were first set. */
  public Map<String, String> toMap() {
    Map<String, String> map = new LinkedHashMap<>();
    flattened().forEach((name, value) -> map.put(name, requireNonNull(text(value))));
    return map;
  }

  /** Roughly the bytes held, for back pressure. */
  public long weight() {
    long weight = 0;
    for (Attributes layer = this; layer != null; layer = layer.below) {
      for (int i = 1; i < layer.length; i += 2) {
        weight += weightOf(layer.namesAndValues[i]);
      }
    }
    for (Object value : base.values()) {
      weight += weightOf(value);
    }
    return weight;
  }

  private static long weightOf(Object value) {
    return 48 + (value instanceof String text ? 2L * text.length() : 0);
  }

  private Map<String, Object> flattened() {
    Map<String, Object> all = below == null ? new LinkedHashMap<>(base) : below.flattened();
    for (int i = 0; i < length; i += 2) {
      if (namesAndValues[i + 1].equals(REMOVED)) {
        all.remove((String) namesAndValues[i]);
      } else {
        all.put((String) namesAndValues[i], namesAndValues[i + 1]);
      }
    }
    return all;
  }

  public Attributes with(String name, String value) {
    return layered(new Object[] {name, value}, 2);
  }

  private Attributes layered(Object[] entries, int count) {
    Attributes layered =
        new Attributes(
            described == null
                ? this
                : new Attributes(below, namesAndValues, length, base, enteredAt, null),
            entries,
            count,
            base,
            enteredAt,
            null);
    return layered.scanLength <= LONGEST_SCAN
        ? layered
        : new Attributes(null, new Object[0], 0, layered.flattened(), enteredAt, null);
  }

  public Builder toBuilder() {
    return new Builder(this);
  }

  @Override
  public String toString() {
    return toMap().toString();
  }

  /** Changes to a set of attributes. */
  public static final class Builder {
    private final Attributes original;
    private Object[] entries = new Object[12];
    private int length;

    private Builder(Attributes original) {
      this.original = original;
    }

    public Builder put(String name, String value) {
      return add(name, value);
    }

    public Builder putDeferred(String name, Deferred value) {
      return add(name, value);
    }

    public Builder putAll(Map<String, String> values) {
      values.forEach(this::put);
      return this;
    }

    public Builder remove(String name) {
      return add(name, REMOVED);
    }

    private Builder add(String name, Object value) {
      if (length == entries.length) {
        entries = Arrays.copyOf(entries, length * 2);
      }
      entries[length++] = name;
      entries[length++] = value;
      return this;
    }

    public Attributes build() {
      return length == 0 ? original : original.layered(entries, length);
    }
  }
}
