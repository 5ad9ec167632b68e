package dev.runnel.engine.plan;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with references to parameters: {@code #{name}} or {@code #{'name'}}. Doubling the hash
 * escapes it.
 */
final class ParameterText {
  private static final Pattern REFERENCE =
      Pattern.compile("(#++)\\{('?)([\\p{L}\\p{N} ._-]++)\\2}");

  private ParameterText() {}

  static Set<String> references(String text) {
    Set<String> names = new LinkedHashSet<>();
    REFERENCE
        .matcher(text)
        .results()
        .filter(found -> found.group(1).length() % 2 == 1)
        .forEach(found -> names.add(found.group(3)));
    return names;
  }

  /** Fills in the values. Those that are operands in an expression are left to its compiler. */
  static String substitute(String text, Map<String, String> values) {
    BitSet inExpression = expressionSpans(text);
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found -> {
              int hashes = found.group(1).length();
              String rest =
                  hashes % 2 == 1 ? values.get(found.group(3)) : found.group().substring(hashes);
              return Matcher.quoteReplacement(
                  inExpression.get(found.start()) ? found.group() : "#".repeat(hashes / 2) + rest);
            });
  }

  private static BitSet expressionSpans(String text) {
    BitSet inside = new BitSet();
    int depth = 0;
    int dollars = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote != 0) {
        i += c == '\\' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (c == '{' && (depth > 0 || dollars % 2 == 1)) {
        depth++;
      } else if (depth > 0 && c == '}') {
        depth--;
      } else if (depth > 0 && (c == '\'' || c == '"')) {
        quote = c;
      }
      dollars = c == '$' ? dollars + 1 : 0;
      inside.set(i, depth > 0);
    }
    return inside;
  }
}
