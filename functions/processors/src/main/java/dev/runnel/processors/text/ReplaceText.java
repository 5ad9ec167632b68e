package dev.runnel.processors.text;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.text.LineEditor.Lines;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;

/** Changes content as text, or replaces it with a template. */
public final class ReplaceText implements Processor {
  enum Strategy {
    PREPEND,
    APPEND,
    SURROUND,
    REGEX,
    LITERAL,
    ALWAYS,
    VARIABLES
  }

  enum Mode {
    LINES,
    ENTIRE_TEXT
  }

  static final Relationship SUCCESS =
      Relationship.of("success", "The changed text, or the same if nothing matched.");

  static final Property<Strategy> STRATEGY =
      Property.choice(
              "Replacement Strategy",
              option("Prepend", Strategy.PREPEND),
              option("Append", Strategy.APPEND),
              option("Surround", Strategy.SURROUND),
              option("Regex Replace", Strategy.REGEX),
              option("Literal Replace", Strategy.LITERAL),
              option("Always Replace", Strategy.ALWAYS),
              option("Substitute Variables", Strategy.VARIABLES))
          .describedAs(
              "How the text changes. Substitute Variables fills in each ${attribute} that the"
                  + " content itself has.")
          .withDefault("Regex Replace");

  static final Property<Expression> SEARCH =
      Property.expression("Search Value")
          .alsoNamed("Regular Expression")
          .describedAs(
              "What Regex Replace and Literal Replace look for. An expression's value matches only"
                  + " itself.")
          .withDefault("(?s)(^.*$)");

  static final Property<Expression> REPLACEMENT =
      Property.expression("Replacement Value")
          .describedAs(
              "The text to put in. For Regex Replace, $1 or ${'$1'} is a group of the match, and a"
                  + " backslash escapes the next character.")
          .withDefault("$1");

  static final Property<Optional<Expression>> BEFORE =
      Property.expression("Text to Prepend").describedAs("What Surround puts first.").optional();

  static final Property<Optional<Expression>> AFTER =
      Property.expression("Text to Append").describedAs("What Surround puts last.").optional();

  static final Property<Charset> CHARSET =
      Property.charset("Character Set")
          .describedAs("The encoding of the content, before and after.")
          .withDefault("UTF-8");

  static final Property<DataSize> BUFFER =
      Property.size("Maximum Buffer Size")
          .describedAs("The longest line, or the largest content to search as a whole.")
          .withDefault("1 MB");

  static final Property<Mode> MODE =
      Property.choice(
              "Evaluation Mode",
              option("Line-by-Line", Mode.LINES),
              option("Entire text", Mode.ENTIRE_TEXT))
          .describedAs(
              "Whether each line is changed by itself. When this is not set, a replacement with no"
                  + " search and no group is written once, as the whole content.")
          .withDefault("Line-by-Line");

  static final Property<Lines> LINES =
      Property.choice(
              "Line-by-Line Evaluation Mode",
              option("All", Lines.ALL),
              option("First-Line", Lines.FIRST),
              option("Last-Line", Lines.LAST),
              option("Except-First-Line", Lines.EXCEPT_FIRST),
              option("Except-Last-Line", Lines.EXCEPT_LAST))
          .describedAs("Which lines are changed.")
          .withDefault("All");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("ReplaceText")
          .summary("Changes content as text, or replaces it with a template.")
          .properties(STRATEGY, SEARCH, REPLACEMENT, BEFORE, AFTER, CHARSET, BUFFER, MODE, LINES)
          .relationships(SUCCESS, Relationship.FAILURE)
          .writes("sql.args.N.type", "On the way to an SQL step, the JDBC type of the Nth value.")
          .writes("sql.args.N.value", "On the way to an SQL step, the Nth value.")
          .example("Replacement Value: INSERT INTO weather VALUES ('${city}', ${temperature})")
          .build(ReplaceText::new);

  private final ChangePlanner.Change change;

  private ReplaceText(Config config) {
    change = new ChangePlanner(config).plan();
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    output.send(SUCCESS, input.withContent(change.apply(input)));
  }
}
