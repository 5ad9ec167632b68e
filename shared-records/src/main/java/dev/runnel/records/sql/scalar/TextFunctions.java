package dev.runnel.records.sql.scalar;

import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static dev.runnel.records.sql.scalar.Argument.BYTES;
import static dev.runnel.records.sql.scalar.Argument.INT;
import static dev.runnel.records.sql.scalar.Argument.TEXT;
import static dev.runnel.records.sql.scalar.Definition.function;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType.Scalar;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Functions of text. Positions count from 1, in whole characters rather than UTF-16 units. */
final class TextFunctions {
  private static final int LONGEST_MADE_TEXT = 1 << 20;
  private static final Argument<Integer> TO_THE_END = INT.orElse(Integer.MAX_VALUE);

  private TextFunctions() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "||", "CONCAT" -> new Definition(1, Definition.MANY, _ -> STRING, TextFunctions::concat);
      case "CONCAT_WS" -> new Definition(2, Definition.MANY, _ -> STRING, TextFunctions::join);
      case "UPPER", "UCASE" -> function(STRING, TEXT, text -> text.toUpperCase(Locale.ROOT));
      case "LOWER", "LCASE" -> function(STRING, TEXT, text -> text.toLowerCase(Locale.ROOT));
      case "INITCAP" -> function(STRING, TEXT, TextFunctions::capitalise);
      case "CHAR_LENGTH", "CHARACTER_LENGTH", "LENGTH" ->
          function(Scalar.INT, TEXT, TextFunctions::length);
      case "OCTET_LENGTH" -> function(Scalar.INT, BYTES, bytes -> bytes.length);
      case "ASCII" -> function(Scalar.INT, TEXT, text -> text.isEmpty() ? 0 : text.codePointAt(0));
      case "SUBSTRING" -> function(STRING, TEXT, INT, TO_THE_END, TextFunctions::substring);
      case "SUBSTR", "MID" -> function(STRING, TEXT, INT, TO_THE_END, TextFunctions::substr);
      case "SUBSTRING_INDEX" -> function(STRING, TEXT, TEXT, INT, TextFunctions::upToDelimiter);
      case "LEFT" -> function(STRING, TEXT, Argument.LONG, TextFunctions::left);
      case "RIGHT" ->
          function(STRING, TEXT, INT, (text, n) -> after(text, (long) length(text) - n));
      case "POSITION", "LOCATE" ->
          function(Scalar.INT, TEXT, TEXT, INT.orElse(1), TextFunctions::locate);
      case "INSTR" -> function(Scalar.INT, TEXT, TEXT, (text, part) -> locate(part, text, 1));
      case "STARTS_WITH" -> function(Scalar.BOOLEAN, TEXT, TEXT, String::startsWith);
      case "ENDS_WITH" -> function(Scalar.BOOLEAN, TEXT, TEXT, String::endsWith);
      case "STRCMP" -> function(Scalar.INT, TEXT, TEXT, (a, b) -> Integer.signum(a.compareTo(b)));
      case "FIND_IN_SET" -> function(Scalar.INT, TEXT, TEXT, TextFunctions::findInSet);
      case "TRIM" -> function(STRING, TEXT, TEXT, TEXT, TextFunctions::trim);
      case "LTRIM" -> function(STRING, TEXT, text -> trim("LEADING", " ", text));
      case "RTRIM" -> function(STRING, TEXT, text -> trim("TRAILING", " ", text));
      case "LPAD" ->
          function(STRING, TEXT, INT, TEXT.orElse(" "), (s, n, pad) -> pad(s, n, pad, true));
      case "RPAD" ->
          function(STRING, TEXT, INT, TEXT.orElse(" "), (s, n, pad) -> pad(s, n, pad, false));
      case "REPEAT" -> function(STRING, TEXT, INT, TextFunctions::repeat);
      case "SPACE" -> function(STRING, INT, count -> repeat(" ", count));
      case "REVERSE" ->
          function(STRING, TEXT, text -> new StringBuilder(text).reverse().toString());
      case "REPLACE" ->
          function(
              STRING, TEXT, TEXT, TEXT, (s, old, with) -> old.isEmpty() ? s : s.replace(old, with));
      case "OVERLAY" -> Definition.standard(TextFunctions::overlay);
      case "MD5" -> digest("MD5");
      case "SHA1" -> digest("SHA-1");
      case "SHA2" -> function(STRING, BYTES, INT, (bytes, bits) -> digest("SHA-" + bits, bytes));
      case "TO_BASE64" -> function(STRING, BYTES, Base64.getEncoder()::encodeToString);
      case "FROM_BASE64" -> function(Scalar.BYTES, TEXT, TextFunctions::fromBase64);
      default -> null;
    };
  }

  private static Term concat(Call call) {
    if (call.type() != STRING && !call.type().equals(SqlTypes.NULL)) {
      throw Faults.unsupported("joining values of type " + call.source().getType());
    }
    Evaluator[] parts = Term.evaluators(call.operands(STRING));
    return new Term(
        STRING,
        (row, execution) -> {
          String[] texts = new String[parts.length];
          for (int i = 0; i < texts.length; i++) {
            if (!(parts[i].evaluate(row, execution) instanceof String text)) {
              return null;
            }
            texts[i] = text;
          }
          return String.join("", texts);
        });
  }

  private static Term join(Call call) {
    Evaluator[] parts = Term.evaluators(call.operands(STRING));
    return new Term(
        STRING,
        (row, execution) -> {
          if (!(parts[0].evaluate(row, execution) instanceof String separator)) {
            return null;
          }
          StringJoiner joined = new StringJoiner(separator);
          for (int i = 1; i < parts.length; i++) {
            if (parts[i].evaluate(row, execution) instanceof String text) {
              joined.add(text);
            }
          }
          return joined.toString();
        });
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The index that lies so many characters into the text, or at whichever end is nearer. */
  private static int index(String text, long characters) {
    int length = length(text);
    int within = Math.clamp(characters, 0, length);
    return length == text.length() ? within : text.offsetByCodePoints(0, within);
  }

  static String left(String text, long count) {
    return text.substring(0, index(text, count));
  }

  private static String after(String text, long count) {
    return text.substring(index(text, count));
  }

  private static String substring(String text, int start, int count) {
    if (count < 0) {
      throw Faults.badArgument("SUBSTRING was given the length " + count + "; give 0 or more");
    }
    long end = count == Integer.MAX_VALUE ? count : start - 1L + count;
    return text.substring(index(text, start - 1L), index(text, end));
  }

  /** As in MySQL, a negative start counts from the end. */
  private static String substr(String text, int start, int count) {
    int from = start < 0 ? length(text) + start + 1 : start;
    return from < 1 || count < 0 ? "" : substring(text, from, count);
  }

  private static String upToDelimiter(String text, String delimiter, int count) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    int width = delimiter.length();
    int at = count > 0 ? -width : text.length();
    for (long found = 0; found < Math.abs((long) count); found++) {
      at =
          count > 0 ? text.indexOf(delimiter, at + width) : text.lastIndexOf(delimiter, at - width);
      if (at < 0) {
        return text;
      }
    }
    return count > 0 ? text.substring(0, at) : text.substring(at + width);
  }

  private static int locate(String part, String text, int start) {
    int at =
        start < 1 || start - 1 > length(text) ? -1 : text.indexOf(part, index(text, start - 1L));
    return at < 0 ? 0 : text.codePointCount(0, at) + 1;
  }

  private static int findInSet(String member, String set) {
    return set.isEmpty() ? 0 : List.of(set.split(",", -1)).indexOf(member) + 1;
  }

  private static String trim(String side, String unwanted, String text) {
    int start = 0;
    int end = text.length();
    int width = unwanted.length();
    while (width > 0 && !side.equals("TRAILING") && text.startsWith(unwanted, start)) {
      start += width;
    }
    while (width > 0
        && !side.equals("LEADING")
        && end - width >= start
        && text.startsWith(unwanted, end - width)) {
      end -= width;
    }
    return text.substring(start, end);
  }

  private static @Nullable String pad(String text, int width, String filler, boolean before) {
    if (width < 0) {
      return null;
    }
    int missing = width - length(text);
    if (missing <= 0 || filler.isEmpty()) {
      return missing <= 0 ? left(text, width) : "";
    }
    String padding = left(repeat(filler, Math.ceilDiv(missing, length(filler))), missing);
    return before ? padding + text : text + padding;
  }

  private static String repeat(String text, int count) {
    if ((long) text.length() * count > LONGEST_MADE_TEXT) {
      throw Faults.badArgument(
          "the text would have over " + LONGEST_MADE_TEXT + " characters; repeat or pad it less");
    }
    return text.repeat(Math.max(count, 0));
  }

  private static String capitalise(String text) {
    StringBuilder result = new StringBuilder(text.length());
    boolean inWord = false;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int letter = text.codePointAt(i);
      result.appendCodePoint(
          inWord ? Character.toLowerCase(letter) : Character.toTitleCase(letter));
      inWord = Character.isLetterOrDigit(letter);
    }
    return result.toString();
  }

  private static Term overlay(Call call) {
    Term text = TEXT.in(call, 0);
    Term inserted = TEXT.in(call, 1);
    Term start = INT.in(call, 2);
    Term replaced =
        call.size() > 3 ? INT.in(call, 3) : inserted.map(Scalar.INT, x -> length((String) x));
    Term end = start.combine(replaced, Scalar.LONG, (at, n) -> (Integer) at - 1L + (Integer) n);
    List<Term> parts =
        List.of(
            text.combine(start, STRING, (x, at) -> left((String) x, (Integer) at - 1L)),
            inserted,
            text.combine(end, STRING, (x, at) -> after((String) x, (Long) at)));
    return concat(new Call(call.source(), parts, call.casts()));
  }

  private static Definition digest(String algorithm) {
    return function(STRING, BYTES, bytes -> digest(algorithm, bytes));
  }

  private static String digest(String algorithm, byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (NoSuchAlgorithmException _) {
      throw Faults.badArgument("there is no " + algorithm + "; use 224, 256, 384 or 512 bits");
    }
  }

  private static byte[] fromBase64(String text) {
    try {
      return Base64.getDecoder().decode(text.replace("\n", "").replace("\r", ""));
    } catch (IllegalArgumentException _) {
      throw Faults.badArgument(BadDataException.quote(text) + " is not Base64; correct the value");
    }
  }
}
