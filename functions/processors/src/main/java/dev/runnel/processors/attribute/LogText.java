package dev.runnel.processors.attribute;

import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import dev.runnel.records.BadDataException;
import java.util.HexFormat;
import java.util.Locale;

/** Makes data fit for the log. */
final class LogText {
  private LogText() {}

  static Log.Level level(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "trace" -> Log.Level.TRACE;
      case "debug" -> Log.Level.DEBUG;
      case "info" -> Log.Level.INFO;
      case "warn" -> Log.Level.WARN;
      case "error" -> Log.Level.ERROR;
      default ->
          throw new BadDataException(
              "invalid-log-level",
              BadDataException.quote(name)
                  + " is not a log level; use trace, debug, info, warn or error");
    };
  }

  /**
   * Escapes whatever could start a line or drive a terminal. Secrets go first, since one that is
   * escaped would no longer be recognised.
   */
  static String oneLine(String data, Secrets secrets) {
    String text = secrets.redact(data);
    StringBuilder line = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r') {
        line.append(c == '\n' ? "\\n" : "\\r");
      } else if ((Character.isISOControl(c) && c != '\t') || c == '\u2028' || c == '\u2029') {
        line.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }
}
