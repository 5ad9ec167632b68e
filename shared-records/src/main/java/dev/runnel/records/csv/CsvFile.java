package dev.runnel.records.csv;

import dev.runnel.records.csv.CsvOptions.DecimalMark;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.slice.Slicer;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** An open file whose dialect is settled. Its first rows can be looked at before it is read. */
final class CsvFile implements Closeable {
  private final Slicer slicer;
  private final CsvDialect dialect;
  private final DecimalMark decimalMark;
  private final CsvBoundaries boundaries;
  private final Queue<Slice> previewed = new ArrayDeque<>();
  private final Preview preview = new Preview();
  private @Nullable CsvRows previewing;
  private @Nullable Slicer parts;

  /** The columns are given for a file that has no header to show them. */
  CsvFile(ByteSource source, CsvOptions options, OptionalInt columns) throws IOException {
    slicer =
        new Slicer(source, options.dialect().charset(), options.sliceSize(), Slicer.LARGEST_RECORD);
    try {
      dialect = settleDialect(options, columns);
    } catch (IOException e) {
      slicer.close();
      throw e;
    }
    boundaries = new CsvBoundaries(dialect);
    decimalMark =
        options.decimalMark() == DecimalMark.AUTOMATIC && dialect.separator() != ';'
            ? DecimalMark.POINT
            : options.decimalMark();
  }

  private CsvDialect settleDialect(CsvOptions options, OptionalInt columns) throws IOException {
    CsvDialect given = options.dialect();
    int skipped = 0;
    char declared = Separators.declaredIn(slicer.peek(Separators.DECLARATION_SIZE));
    boolean declares = declared != CsvDialect.NONE && given.allowsSeparator(declared);
    while (skipped < Math.max(options.linesToSkip(), declares ? 1 : 0) && slicer.skipLine()) {
      skipped++;
    }
    if (!options.findsSeparator()) {
      return given;
    }
    if (declares) {
      return given.withSeparator(declared);
    }
    byte[] sample = slicer.peek(Separators.SAMPLE_SIZE);
    return given.withSeparator(
        columns.isPresent()
            ? Separators.fitting(sample, given, columns.getAsInt())
            : Separators.usedIn(sample, given));
  }

  CsvDialect dialect() {
    return dialect;
  }

  DecimalMark decimalMark() {
    return decimalMark;
  }

  /** One of the first rows that are not blank, as if it were the header; null past the end. */
  @Nullable CsvHeader preview(int index) throws IOException {
    Slice withoutRows = null;
    while (preview.rows.size() <= index) {
      if (previewing == null || !previewing.readRow()) {
        previewed.remove(withoutRows);
        Slice slice = slicer.next(boundaries);
        if (slice == null) {
          return null;
        }
        withoutRows = slice;
        previewed.add(slice);
        previewing = new CsvRows(slice, dialect.withoutNullText(), CsvHeader.NONE, preview);
      } else {
        withoutRows = null;
      }
    }
    return preview.rows.get(index);
  }

  /** The next slice for rows of so many fields, starting over with those that were previewed. */
  @Nullable Slice next(int fields) throws IOException {
    previewing = null;
    Slice part = parts == null ? null : parts.next(boundaries);
    if (part != null) {
      return part;
    }
    Slice slice = previewed.isEmpty() ? slicer.next(boundaries) : previewed.remove();
    if (slice == null
        || slice.ending() == Slice.Ending.OVERSIZED
        || (long) slice.lines() * fields <= Slicer.MOST_CELLS) {
      return slice;
    }
    parts = new Slicer(slice, Math.ceilDiv(Slicer.MOST_CELLS, fields));
    return parts.next(boundaries);
  }

  @Override
  public void close() throws IOException {
    slicer.close();
  }

  private static final class Preview implements CsvRows.Cells {
    private final List<CsvHeader> rows = new ArrayList<>();
    private final List<String> cells = new ArrayList<>();

    @Override
    public void cell(int column, char[] text, int from, int to, long line) {
      padTo(column);
      cells.add(new String(text, from, to - from));
    }

    @Override
    public void endRow(int width, long line) {
      padTo(width);
      rows.add(new CsvHeader(line, cells));
      cells.clear();
    }

    private void padTo(int width) {
      CsvLayout.requireWithinLimit(width);
      while (cells.size() < width) {
        cells.add("");
      }
    }
  }
}
