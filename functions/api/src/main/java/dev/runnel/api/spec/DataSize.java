package dev.runnel.api.spec;

import dev.runnel.records.BadDataException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of bytes. As in NiFi, a KB is 1,024 of them. */
public record DataSize(long bytes) {
  private static final Pattern FORM = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?)\\s*(?:([KMGT])i?)?B");
  private static final String PREFIXES = "KMGT";

  public static DataSize parse(String text) {
    Matcher size = FORM.matcher(text.strip());
    if (!size.matches()) {
      throw new IllegalArgumentException(
          BadDataException.quote(text)
              + " is not a size; write a number and a unit, such as \"512 KB\" or \"10 MB\"");
    }
    int power =
        size.group(2) == null ? 0 : PREFIXES.indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1;
    return new DataSize((long) (Double.parseDouble(size.group(1)) * (1L << (10 * power))));
  }

  @Override
  public String toString() {
    int power =
        bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, PREFIXES.length());
    return power == 0
        ? bytes + " B"
        : (bytes >> (10 * power)) + " " + PREFIXES.charAt(power - 1) + "B";
  }
}
