package dev.runnel.processors.file;

import static dev.runnel.records.BadDataException.quote;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A path with expressions in it. Their values can lead down from the typed part, but never up. */
final class PathTemplate {
  private static final Pattern ADDRESS = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  private final String property;
  private final List<Expression.Part> parts;
  private final long typedClimbs;

  PathTemplate(String property, String text, Surroundings surroundings) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("the path is empty; name a file or folder");
    }
    if (ADDRESS.matcher(text).lookingAt()) {
      throw new IllegalArgumentException(quote(text) + " is an address; write a plain path");
    }
    this.property = property;
    parts = Expression.compile(text, surroundings).parts();
    typedClimbs =
        climbs(
            parts.stream()
                .map(part -> part instanceof Expression.Literal typed ? typed.text() : "value")
                .collect(Collectors.joining()));
  }

  static Property<PathTemplate> property(String name) {
    return Property.compiled(
        name,
        "path, with Expression Language",
        (text, surroundings) -> new PathTemplate(name, text, surroundings));
  }

  String evaluate(Attributes attributes) {
    StringBuilder built = new StringBuilder();
    for (Expression.Part part : parts) {
      switch (part) {
        case Expression.Literal(String text) -> built.append(text);
        case Expression.Embedded(Expression expression) -> {
          // Left empty, the start of ${folder}/x would mean the root.
          if (built.append(expression.evaluate(attributes)).isEmpty()) {
            throw new BadDataException(
                "bad-path",
                property + " starts with " + expression + ", which is empty; set that attribute");
          }
        }
      }
    }
    String path = built.toString();
    if (climbs(path) > typedClimbs || ADDRESS.matcher(path).lookingAt()) {
      throw new BadDataException(
          "bad-path",
          property
              + " gives "
              + quote(path)
              + ", which leaves the folder; an attribute may not add \"..\" or an address");
    }
    return path;
  }

  private static long climbs(String path) {
    return path.contains("..")
        ? Stream.of(path.split("[/\\\\]", -1)).filter(".."::equals).count()
        : 0;
  }
}
