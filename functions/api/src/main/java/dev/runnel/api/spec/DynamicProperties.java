package dev.runnel.api.spec;

import java.util.function.Predicate;

/** The properties that users name themselves, such as one for each attribute to set. Immutable. */
public final class DynamicProperties<T> implements Setting {
  private final Property<T> values;
  private final Predicate<String> names;
  private final boolean required;

  private DynamicProperties(Property<T> values, Predicate<String> names, boolean required) {
    this.values = values;
    this.names = names;
    this.required = required;
  }

  /** Properties like the given one, whose name says what theirs stand for: "attribute name". */
  public static <T> DynamicProperties<T> like(Property<T> values) {
    return new DynamicProperties<>(values, _ -> true, false);
  }

  /** Takes only some names; the rest are unknown properties. */
  public DynamicProperties<T> named(Predicate<String> accepted) {
    return new DynamicProperties<>(values, accepted, required);
  }

  public DynamicProperties<T> atLeastOne() {
    return new DynamicProperties<>(values, names, true);
  }

  /** What the names stand for. */
  public String placeholder() {
    return values.name();
  }

  public boolean isRequired() {
    return required;
  }

  @Override
  public String description() {
    return values.description();
  }

  @Override
  public String form() {
    return values.form();
  }

  @Override
  public Secrecy secrecy() {
    return values.secrecy();
  }

  boolean accepts(String name) {
    return names.test(name);
  }

  T parse(String text, Host host) {
    return values.parse(text, host);
  }
}
