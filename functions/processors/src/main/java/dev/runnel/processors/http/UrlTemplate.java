package dev.runnel.processors.http;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Expression.Embedded;
import dev.runnel.records.expression.Expression.Literal;
import dev.runnel.records.expression.Expression.Part;
import dev.runnel.records.expression.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL with expressions in it. Each value is encoded once, for the place where it stands. */
final class UrlTemplate {
  private static final Pattern ENCODES_ITSELF =
      Pattern.compile("urlEncode\\s*\\(|['\"]%\\p{XDigit}{2}['\"]");
  private static final Pattern STARTS_WITH_HOST = Pattern.compile("(?s)\\s*\\w+://[^/?#]+[/?#].*");
  private static final Pattern PART_OF_HOST = Pattern.compile("[\\p{L}\\p{N}_.:\\[\\]-]*");
  private static final Pattern DIGITS = Pattern.compile("\\d*");
  private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(?:\\.|%2e){1,2}(?:/|$)");

  /** An expression, and the text that was typed right after it. */
  private record Slot(Expression value, boolean encodesItself, String after) {
    boolean isFollowedBy(String delimiters) {
      return after.isEmpty() || delimiters.indexOf(after.charAt(0)) >= 0;
    }
  }

  private final String start;
  private final List<Slot> slots = new ArrayList<>();
  private final @Nullable Url constant;

  UrlTemplate(Expression source) {
    String text = "";
    for (Part part : source.parts().reversed()) {
      switch (part) {
        case Literal(String typed) -> text = typed + text;
        case Embedded(Expression value) -> {
          slots.addFirst(new Slot(value, ENCODES_ITSELF.matcher(value.source()).find(), text));
          text = "";
        }
      }
    }
    start = text.stripLeading();
    // Parsed even when values follow, so that a mistake in the host shows at load.
    Url known = hasOneHost() ? Url.parse(start) : null;
    constant = slots.isEmpty() ? known : null;
  }

  /** Whether every FlowFile goes to the same server. */
  boolean hasOneHost() {
    return slots.isEmpty() || STARTS_WITH_HOST.matcher(start).matches();
  }

  /**
   * Fills in the values.
   *
   * @throws BadDataException if the result is no URL, or a value would lead it somewhere else
   */
  Url evaluate(Variables variables) {
    if (constant != null) {
      return constant;
    }
    StringBuilder text = new StringBuilder(start);
    boolean hasValueInPath = false;
    for (Slot slot : slots) {
      String value = slot.value().evaluate(variables);
      int host = text.indexOf("://");
      if (host < 0) {
        text.append(value.strip());
      } else if (text.indexOf("?") >= 0) {
        text.append(inQuery(slot, value, last(text)));
      } else {
        boolean inPath = text.indexOf("/", host + "://".length()) >= 0;
        hasValueInPath |= inPath || value.startsWith("/");
        text.append(inPath ? inPath(slot, value, last(text)) : inHost(slot, value, last(text)));
      }
      text.append(slot.after());
    }
    Url url = Url.parse(text.toString());
    if (hasValueInPath && DOT_SEGMENT.matcher(url.path()).find()) {
      throw Url.invalid("a value puts \".\" or \"..\" in the URL's path; check the attributes");
    }
    return url;
  }

  private static char last(StringBuilder text) {
    return text.charAt(text.length() - 1);
  }

  private static String inHost(Slot slot, String value, char before) {
    boolean afterWholeHost = Character.isLetterOrDigit(before) && slot.isFollowedBy(":/?#");
    if (afterWholeHost && slot.isFollowedBy("/?#") && value.startsWith("/")) {
      return PercentEncoding.URL_TEXT.encode(value);
    }
    if (!(afterWholeHost ? DIGITS : PART_OF_HOST).matcher(value).matches()) {
      throw Url.invalid(
          "the value of "
              + slot.value()
              + " would change the URL's host; put a / before it, or check the attribute");
    }
    return value;
  }

  private static String inPath(Slot slot, String value, char before) {
    if (slot.encodesItself()) {
      // urlEncode writes a space as +, which only a query reads so.
      return PercentEncoding.ENCODED_VALUE.encode(value.replace("+", "%20"));
    }
    boolean continuesPath = Character.isLetterOrDigit(before) && value.startsWith("/");
    return (continuesPath ? PercentEncoding.URL_TEXT : PercentEncoding.VALUE).encode(value);
  }

  private static String inQuery(Slot slot, String value, char before) {
    if (slot.encodesItself()) {
      return PercentEncoding.ENCODED_VALUE.encode(value);
    }
    boolean isWholeParameters = (before == '?' || before == '&') && slot.isFollowedBy("&#");
    return (isWholeParameters ? PercentEncoding.URL_TEXT : PercentEncoding.VALUE).encode(value);
  }
}
