package dev.runnel.processors.text;

import static dev.runnel.processors.text.ReplaceText.AFTER;
import static dev.runnel.processors.text.ReplaceText.BEFORE;
import static dev.runnel.processors.text.ReplaceText.BUFFER;
import static dev.runnel.processors.text.ReplaceText.CHARSET;
import static dev.runnel.processors.text.ReplaceText.LINES;
import static dev.runnel.processors.text.ReplaceText.MODE;
import static dev.runnel.processors.text.ReplaceText.REPLACEMENT;
import static dev.runnel.processors.text.ReplaceText.SEARCH;
import static dev.runnel.processors.text.ReplaceText.STRATEGY;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.text.ReplaceText.Mode;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.io.Text;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Works out from ReplaceText's properties what it does to content. */
final class ChangePlanner {
  private static final Set<String> MATCH_EVERYTHING =
      Set.of("(?s)(^.*$)", "(?s)^.*$", "(?s:^.*$)", "(?s)^(.*)$");

  /** Gives a FlowFile's new content. */
  @FunctionalInterface
  interface Change {
    Content apply(FlowFile input) throws IOException;
  }

  private final Config config;
  private final Charset charset;
  private final Expression replacement;
  private final Expression nothing;
  private final boolean entireText;
  private final TextView view;

  ChangePlanner(Config config) {
    this.config = config;
    charset = config.get(CHARSET);
    replacement = config.get(REPLACEMENT);
    nothing = Expression.compile("", config.host().surroundings());
    entireText = config.get(MODE) == Mode.ENTIRE_TEXT;
    boolean needsCharacters =
        switch (config.get(STRATEGY)) {
          case REGEX, VARIABLES -> true;
          case PREPEND, APPEND, SURROUND, LITERAL, ALWAYS ->
              !charset.equals(StandardCharsets.UTF_8);
        };
    view = needsCharacters ? TextView.CHARACTERS : TextView.BYTES;
  }

  Change plan() {
    return switch (config.get(STRATEGY)) {
      case PREPEND -> guarded(surround(replacement, nothing), varying(replacement), REPLACEMENT);
      case APPEND -> guarded(surround(nothing, replacement), varying(replacement), REPLACEMENT);
      case SURROUND -> surround();
      case REGEX -> regex();
      case LITERAL -> literal();
      case ALWAYS ->
          entireText || meansOnce()
              ? template(replacement.parts())
              : guarded(applying(Edit.always(replacement, view)), varying(replacement), MODE);
      case VARIABLES -> guarded(applying(Searches.variables()), true, STRATEGY);
    };
  }

  private static boolean varying(Expression text) {
    return text.constant().isEmpty();
  }

  /** Whether nothing that the user typed speaks of lines. */
  private boolean meansOnce() {
    return !config.isSet(MODE)
        && !config.isSet(SEARCH)
        && config.get(LINES) == LineEditor.Lines.ALL;
  }

  private Change template(List<Expression.Part> parts) {
    ContentTemplate template = ContentTemplate.of(config, REPLACEMENT, parts, charset);
    return input -> template.render(input.attributes());
  }

  private Change regex() {
    Expression search = config.get(SEARCH);
    Pattern sample;
    try {
      sample = Searches.pattern(search, _ -> "x");
    } catch (IllegalArgumentException e) {
      throw new ConfigException(SEARCH, String.valueOf(e.getMessage()));
    }
    Replacement text = Replacement.forMatches(replacement, sample.matcher("").groupCount());
    boolean takesAll = MATCH_EVERYTHING.contains(sample.pattern()) && !text.usesGroups();
    if (takesAll && (entireText || meansOnce())) {
      return template(text.parts());
    }
    return guarded(
        applying(Searches.regex(search, sample, text)),
        !text.isConstant(),
        takesAll ? MODE : REPLACEMENT);
  }

  private Change literal() {
    Expression search = config.get(SEARCH);
    if (!config.isSet(SEARCH) || search.source().isEmpty()) {
      throw new ConfigException(
          STRATEGY, "Literal Replace has nothing to look for; set \"" + SEARCH.name() + "\"");
    }
    return guarded(
        applying(Searches.literal(search, replacement, view)), varying(replacement), REPLACEMENT);
  }

  private Change surround() {
    if (!config.isSet(BEFORE) && !config.isSet(AFTER)) {
      throw new ConfigException(
          STRATEGY,
          "Surround has nothing to add; set \"%s\" and \"%s\""
              .formatted(BEFORE.name(), AFTER.name()));
    }
    Expression before = config.get(BEFORE).orElse(nothing);
    Expression after = config.get(AFTER).orElse(nothing);
    return guarded(
        surround(before, after),
        varying(before) || varying(after),
        varying(before) ? BEFORE : AFTER);
  }

  private Change surround(Expression before, Expression after) {
    // In UTF-16, each piece that is encoded by itself has a byte-order mark.
    if (!entireText || charset.equals(StandardCharsets.UTF_16)) {
      return applying(Edit.surround(before, after, view));
    }
    return input ->
        Content.write(
            out -> {
              out.write(Text.encode(before.evaluate(input.attributes()), charset));
              input.content().writeTo(out);
              out.write(Text.encode(after.evaluate(input.attributes()), charset));
            });
  }

  private Change applying(Edit edit) {
    DataSize limit = config.get(BUFFER);
    if (!entireText) {
      LineEditor editor = new LineEditor(config.get(LINES), charset, view, limit);
      return input -> editor.edit(input.content(), edit.prepare(input.attributes()));
    }
    return input -> {
      if (input.content().size() > limit.bytes()) {
        throw new BadDataException(
            "too-large",
            "the content is larger than %s; raise \"%s\", or set \"%s\" to Line-by-Line"
                .formatted(limit, BUFFER.name(), MODE.name()));
      }
      String text = view.decode(input.content().bytes(), charset);
      StringBuilder edited = new StringBuilder(text.length() + 16);
      edit.prepare(input.attributes()).apply(text, text.length(), edited);
      return Content.of(view.encode(edited.toString(), charset));
    };
  }

  /**
   * Keeps values out of SQL, for a change that cannot bind them. Text that has values in it stays
   * marked, so that a later step cannot hand it to a database either.
   */
  private Change guarded(Change change, boolean addsValues, Property<?> culprit) {
    if (!config.host().feedsSql()) {
      return input ->
          addsValues || input.content() instanceof TemplatedContent
              ? new TemplatedContent.Plain(change.apply(input))
              : change.apply(input);
    }
    if (config.host().allowsRawSql()) {
      return change;
    }
    if (addsValues) {
      throw unbindable(culprit);
    }
    return input -> {
      if (input.content() instanceof TemplatedContent) {
        throw new BadDataException(
            "unbound-sql",
            "an earlier step wrote values into this SQL, and they cannot be bound once it is edited;"
                + " write the whole statement in one step, or set \"raw-sql: true\" on this one");
      }
      return change.apply(input);
    };
  }

  private static ConfigException unbindable(Property<?> culprit) {
    return new ConfigException(
        culprit,
        culprit.equals(MODE)
            ? "this writes the SQL once for each line, so its values cannot be bound; set"
                + " \"Evaluation Mode\" to Entire text"
            : "this would write an attribute or a back-reference into SQL, where it cannot be"
                + " bound; extract the values to attributes and write the whole statement with"
                + " Always Replace, or set \"raw-sql: true\" on the step if you trust them");
  }
}
