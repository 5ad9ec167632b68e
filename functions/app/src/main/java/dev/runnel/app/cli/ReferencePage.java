package dev.runnel.app.cli;

import dev.runnel.api.Relationship;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.api.spec.Spec;
import java.util.ArrayList;
import java.util.List;

/** A type's reference, written from its spec. */
final class ReferencePage {
  private final StringBuilder page = new StringBuilder();

  private ReferencePage() {}

  static String of(Spec spec) {
    ReferencePage reference = new ReferencePage();
    reference.write(spec);
    return reference.page.toString();
  }

  private void write(Spec spec) {
    page.append(spec.name())
        .append(" (")
        .append(kind(spec))
        .append(")\n")
        .append(spec.summary().indent(2));
    if (!spec.aliases().isEmpty()) {
      page.append("  Also named ").append(String.join(", ", spec.aliases())).append(".\n");
    }
    section("Properties", spec.settings().stream().map(ReferencePage::setting).toList());
    if (spec instanceof ProcessorSpec step) {
      section(
          "Relationships", step.relationships().stream().map(ReferencePage::relationship).toList());
      section(
          "Attributes written",
          step.writtenAttributes().entrySet().stream()
              .map(written -> written.getKey() + ": " + written.getValue())
              .toList());
    }
    section("Example", spec.example().lines().toList());
  }

  private void section(String title, List<String> entries) {
    if (!entries.isEmpty()) {
      page.append('\n').append(title).append('\n').append(String.join("\n", entries).indent(2));
    }
  }

  private static String kind(Spec spec) {
    if (!(spec instanceof ProcessorSpec step)) {
      return "service";
    }
    String period = "by default every " + step.defaultPeriod().toSeconds() + " sec";
    return step.is(ProcessorSpec.Trait.SOURCE)
        ? "source, " + period
        : step.is(ProcessorSpec.Trait.SCHEDULABLE)
            ? "step; with no input, a source, " + period
            : "step";
  }

  private static String setting(Setting setting) {
    List<String> facts = new ArrayList<>(List.of(setting.form()));
    String heading =
        switch (setting) {
          case Property<?> one -> {
            if (one.isRequired()) {
              facts.add("required");
            }
            if (one.names().size() > 1) {
              facts.add(
                  "also named " + String.join(", ", one.names().subList(1, one.names().size())));
            }
            yield one.name() + one.defaultText().map(text -> " = " + text).orElse("");
          }
          case DynamicProperties<?> many -> {
            facts.add(many.isRequired() ? "at least one" : "any number");
            yield "<" + many.placeholder() + ">";
          }
        };
    if (setting.secrecy() != Setting.Secrecy.NONE) {
      facts.add(setting.secrecy() == Setting.Secrecy.SENSITIVE ? "sensitive" : "may hold secrets");
    }
    return heading + "\n    " + setting.description() + "\n    [" + String.join("; ", facts) + "]";
  }

  private static String relationship(Relationship relationship) {
    String unconnected =
        switch (relationship.kind()) {
          case ORDINARY -> "dropped";
          case FAILURE -> "dead-lettered";
          case RETRY -> "tried again";
          case ROUTE -> "a mistake";
        };
    return relationship.name()
        + ": "
        + relationship.description()
        + " [unconnected: "
        + unconnected
        + "]";
  }
}
