package dev.runnel.records.sql.scalar;

import dev.runnel.records.time.DatePattern;
import java.time.ZoneId;

/** Turns MySQL's date formats, such as {@code %Y-%m-%d}, into date patterns. */
final class MySqlFormat {
  private MySqlFormat() {}

  static DatePattern printer(String format, ZoneId zone) {
    return DatePattern.compile(translate(format, false), zone);
  }

  static DatePattern parser(String format, ZoneId zone) {
    return DatePattern.compile(translate(format, true), zone);
  }

  private static String translate(String format, boolean parsing) {
    String whole =
        format.replace("%%", "\0").replace("%T", "%H:%i:%s").replace("%r", "%h:%i:%s %p");
    StringBuilder pattern = new StringBuilder();
    int done = 0;
    for (int at = whole.indexOf('%');
        at >= 0 && at + 1 < whole.length();
        at = whole.indexOf('%', done)) {
      boolean touching = (at == done && at > 0) || whole.startsWith("%", at + 2);
      pattern.append(quoted(whole.substring(done, at)));
      pattern.append(letters(whole.charAt(at + 1), parsing && !touching));
      done = at + 2;
    }
    return pattern.append(quoted(whole.substring(done))).toString();
  }

  private static String quoted(String text) {
    String escaped = text.replace('\0', '%').replace("'", "''");
    return text.chars().allMatch(c -> c == '\'') ? escaped : "'" + escaped + "'";
  }

  /** A field that is read, and stands apart from the others, may lack its leading zero. */
  private static String letters(char code, boolean anyWidth) {
    return switch (code) {
      case 'Y' -> "yyyy";
      case 'y' -> "yy";
      case 'm' -> anyWidth ? "M" : "MM";
      case 'c' -> "M";
      case 'b' -> "MMM";
      case 'M' -> "MMMM";
      case 'd' -> anyWidth ? "d" : "dd";
      case 'e' -> "d";
      case 'j' -> anyWidth ? "D" : "DDD";
      case 'a' -> "EEE";
      case 'W' -> "EEEE";
      case 'H' -> anyWidth ? "H" : "HH";
      case 'k' -> "H";
      case 'h', 'I' -> anyWidth ? "h" : "hh";
      case 'l' -> "h";
      case 'p' -> "a";
      case 'i' -> anyWidth ? "m" : "mm";
      case 's', 'S' -> anyWidth ? "s" : "ss";
      case 'f' -> anyWidth ? "[SSSSSS][SSSSS][SSSS][SSS][SS][S]" : "SSSSSS";
      default ->
          throw new IllegalArgumentException(
              "the date format has %"
                  + code
                  + ", which is not supported; use another, or %% for %");
    };
  }
}
