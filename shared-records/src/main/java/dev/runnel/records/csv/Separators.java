package dev.runnel.records.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runnel.records.slice.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Tells the separator from the first bytes of a file. */
final class Separators {
  static final int SAMPLE_SIZE = 32 << 10;
  static final int DECLARATION_SIZE = "sep=;\n".length();

  private static final String CANDIDATES = ",;\t|";
  private static final String DECLARATION = "sep=";
  private static final int SAMPLE_ROWS = 20;

  /** How well a candidate explains the sample: the rows in which it occurs equally often. */
  private record Fit(char separator, int rows, boolean inFirstRow, int occurrences) {
    static final Comparator<Fit> ORDER =
        Comparator.comparingInt(Fit::rows)
            .thenComparing(Fit::inFirstRow)
            .thenComparingInt(Fit::occurrences);
  }

  private Separators() {}

  /**
   * The separator that Excel's first line, {@code sep=;}, declares; else {@link CsvDialect#NONE}.
   */
  static char declaredIn(byte[] sample) {
    int end = Bytes.endOfLine(sample, 0, sample.length);
    boolean declares =
        end == DECLARATION.length() + 1
            && sample[end - 1] > 0
            && new String(sample, 0, end - 1, ISO_8859_1).equalsIgnoreCase(DECLARATION);
    return declares ? (char) sample[end - 1] : CsvDialect.NONE;
  }

  /**
   * The separator of the header. The rows below settle it where the header has several candidates,
   * or where the first line is only a title.
   */
  static char usedIn(byte[] sample, CsvDialect dialect) {
    List<int[]> rows = countCandidates(sample, dialect);
    Fit best = new Fit(dialect.separator(), 0, false, 0);
    for (int i = 0; i < CANDIDATES.length() && !rows.isEmpty(); i++) {
      List<Integer> counts = new ArrayList<>();
      for (int[] row : rows) {
        counts.add(row[i]);
      }
      boolean inFirstRow = counts.getFirst() > 0;
      int occurrences = inFirstRow ? counts.getFirst() : counts.get(counts.size() / 2);
      Fit fit =
          new Fit(
              CANDIDATES.charAt(i),
              Collections.frequency(counts, occurrences),
              inFirstRow,
              occurrences);
      if (occurrences > 0
          && (inFirstRow || 2 * fit.rows() > rows.size())
          && dialect.allowsSeparator(fit.separator())
          && Fit.ORDER.compare(fit, best) > 0) {
        best = fit;
      }
    }
    return best.separator();
  }

  /**
   * The separator of a file with no header: the one that cuts its first row into the schema's
   * columns.
   */
  static char fitting(byte[] sample, CsvDialect dialect, int columns) {
    List<int[]> rows = countCandidates(sample, dialect);
    for (int i = 0; i < CANDIDATES.length() && columns > 1 && !rows.isEmpty(); i++) {
      if (rows.getFirst()[i] == columns - 1 && dialect.allowsSeparator(CANDIDATES.charAt(i))) {
        return CANDIDATES.charAt(i);
      }
    }
    return dialect.separator();
  }

  /** For each of the first rows, how often each candidate occurs outside quotes. */
  private static List<int[]> countCandidates(byte[] sample, CsvDialect dialect) {
    List<int[]> rows = new ArrayList<>();
    int at = 0;
    while (at < sample.length && rows.size() < SAMPLE_ROWS) {
      if (sample[at] == dialect.comment() || Bytes.isLineBreak(sample[at])) {
        at = Bytes.endOfLine(sample, at, sample.length) + 1;
        continue;
      }
      int[] counts = new int[CANDIDATES.length()];
      boolean quoted = false;
      for (; at < sample.length && (quoted || !Bytes.isLineBreak(sample[at])); at++) {
        quoted ^= sample[at] == dialect.quote();
        int candidate = quoted ? -1 : CANDIDATES.indexOf(sample[at]);
        if (candidate >= 0) {
          counts[candidate]++;
        } else if (sample[at] == dialect.escape()) {
          at++;
        }
      }
      rows.add(counts);
    }
    return rows;
  }
}
