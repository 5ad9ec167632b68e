package dev.runnel.api.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The one description of a type, which drives parsing, validation and its reference page. */
public abstract sealed class Spec permits ProcessorSpec, ServiceSpec {
  private final String name;
  private final List<String> aliases;
  private final String summary;
  private final String example;
  private final List<Setting> settings;

  Spec(Builder<?> builder) {
    name = builder.name;
    aliases = builder.aliases;
    summary = builder.summary;
    example = builder.example;
    settings = List.copyOf(builder.settings);
  }

  public String name() {
    return name;
  }

  public List<String> aliases() {
    return aliases;
  }

  public String summary() {
    return summary;
  }

  /** Properties as YAML; empty if there is no example. */
  public String example() {
    return example;
  }

  public List<Setting> settings() {
    return settings;
  }

  /**
   * Finds what a typed name means. Letter case counts only where it could be a name of the user's.
   */
  public Optional<Setting> setting(String typed) {
    return first(setting -> setting instanceof Property<?> one && one.names().contains(typed))
        .or(
            () ->
                first(
                    setting -> setting instanceof DynamicProperties<?> many && many.accepts(typed)))
        .or(
            () ->
                first(
                    setting ->
                        setting instanceof Property<?> one
                            && one.names().stream().anyMatch(typed::equalsIgnoreCase)));
  }

  private Optional<Setting> first(Predicate<Setting> test) {
    return settings.stream().filter(test).findFirst();
  }

  List<String> propertyNames() {
    return settings.stream()
        .<String>mapMulti(
            (setting, names) -> {
              if (setting instanceof Property<?> one) {
                names.accept(one.name());
              }
            })
        .toList();
  }

  /** What the builders of both kinds of spec share. */
  public abstract static class Builder<B extends Builder<B>> {
    private final String name;
    private final List<Setting> settings = new ArrayList<>();
    private List<String> aliases = List.of();
    private String summary = "";
    private String example = "";

    Builder(String name) {
      this.name = name;
    }

    abstract B self();

    public B alsoNamed(String... names) {
      aliases = List.of(names);
      return self();
    }

    public B summary(String text) {
      summary = text;
      return self();
    }

    /** Sets typical properties, as YAML. */
    public B example(String yaml) {
      example = yaml;
      return self();
    }

    /** Adds properties. Of several dynamic ones, the first that accepts a name takes it. */
    public B properties(Setting... added) {
      return properties(List.of(added));
    }

    public B properties(List<? extends Setting> added) {
      settings.addAll(added);
      return self();
    }
  }
}
