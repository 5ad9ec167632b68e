package dev.runnel.api.spec;

import java.util.List;

/**
 * One allowed value of a property: its displayed name, its meaning, and its stored and older names.
 */
public record Option<T>(String name, T value, List<String> aliases) {
  public static <T> Option<T> option(String name, T value, String... aliases) {
    return new Option<>(name, value, List.of(aliases));
  }

  boolean isCalled(String text) {
    return name.equalsIgnoreCase(text) || aliases.stream().anyMatch(text::equalsIgnoreCase);
  }
}
