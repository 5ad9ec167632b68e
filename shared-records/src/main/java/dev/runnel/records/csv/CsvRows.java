package dev.runnel.records.csv;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.io.Text;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.slice.Slicer;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one slice, parsed by FastCSV and handed on as characters, so that only what is wanted
 * as text becomes a string. Comments, blank rows and the header are left out.
 */
final class CsvRows extends CsvCallbackHandler<Boolean> {
  private static final String QUOTE_ADVICE =
      "; close each quoted value, and double the quotes inside it or set \"Escape Character\"";

  /** Takes the rows. */
  interface Cells {
    /** A value that is neither empty nor null. The characters last only for the call. */
    void cell(int column, char[] text, int from, int to, long line);

    /** Whether the column's values may be given to {@link #text} instead. */
    default boolean takesText(int column) {
      return false;
    }

    default void text(int column, String value) {
      throw new UnsupportedOperationException();
    }

    void endRow(int width, long line);
  }

  private final Slice slice;
  private final CsvDialect dialect;
  private final CsvHeader header;
  private final Cells cells;
  private final char @Nullable [] nullText;
  private final @Nullable Escapes escapes;
  private final Iterator<Boolean> parser;
  private long line;
  private int column;
  private boolean blank;

  /** How many cells are held back because, so far, the row is the header over again. */
  private int echoed;

  CsvRows(Slice slice, CsvDialect dialect, CsvHeader header, Cells cells) {
    if (slice.ending() == Slice.Ending.OVERSIZED) {
      throw Slicer.oversized(
          slice.length(), slice.firstLine(), "look for a quote that is not closed");
    }
    this.slice = slice;
    this.dialect = dialect;
    this.header = header;
    this.cells = cells;
    nullText = dialect.nullText() == null ? null : dialect.nullText().toCharArray();
    escapes = dialect.escape() == CsvDialect.NONE ? null : new Escapes(dialect);
    parser =
        CsvReader.builder()
            .fieldSeparator(dialect.separator())
            .quoteCharacter(dialect.quote())
            .commentCharacter(dialect.comment())
            .commentStrategy(
                dialect.comment() == CsvDialect.NONE ? CommentStrategy.NONE : CommentStrategy.SKIP)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(Integer.MAX_VALUE)
            .build(this, new SliceReader(slice, escapes))
            .iterator();
  }

  void readAll() {
    boolean more = true;
    while (more) {
      more = readRow();
    }
  }

  /** Hands on the next row, and tells whether there was one. */
  boolean readRow() {
    try {
      return parser.hasNext() && parser.next();
    } catch (CsvParseException | UncheckedIOException e) {
      throw explain(e).at(Place.line(line));
    }
  }

  private BadDataException explain(RuntimeException wrapper) {
    return switch (wrapper.getCause()) {
      case BadDataException fault -> fault;
      case CharacterCodingException cause -> Text.undecodable(dialect.charset(), cause);
      case CsvParseException cause ->
          new BadDataException(
              "malformed-csv",
              (String.valueOf(cause.getMessage()).startsWith("Unclosed")
                      ? "the quote that opens value " + (column + 1) + " is never closed"
                      : "text follows the closing quote of value " + (column + 1))
                  + QUOTE_ADVICE,
              cause);
      case null, default -> throw wrapper;
    };
  }

  @Override
  protected void beginRecord(long lineInSlice) {
    line = slice.firstLine() - 1 + lineInSlice + (escapes == null ? 0 : escapes.hiddenLines());
    column = 0;
    echoed = 0;
    blank = true;
  }

  @Override
  protected void addField(char[] text, int offset, int length, boolean quoted) {
    // Files that were joined keep their byte-order marks.
    int from = column == 0 && length > 0 && text[offset] == '\uFEFF' ? offset + 1 : offset;
    int to = offset + length;
    if (dialect.trims()) {
      while (from < to && text[from] <= ' ') {
        from++;
      }
      while (from < to && text[to - 1] <= ' ') {
        to--;
      }
    }
    blank &= from == to && !quoted;
    if (nullText != null && spells(nullText, text, from, to)) {
      to = from;
    } else if (escapes != null) {
      to = escapes.resolve(text, from, to);
    }
    if (echoed == column && header.hasName(column, text, from, to)) {
      echoed++;
    } else if (line > header.line()) {
      if (echoed > 0) {
        releaseEchoed();
      }
      if (from < to) {
        cells.cell(column, text, from, to, line);
      }
    }
    column++;
  }

  static boolean spells(char[] word, char[] text, int from, int to) {
    if (to - from != word.length) {
      return false;
    }
    for (int i = 0; i < word.length; i++) {
      if (text[from + i] != word[i]) {
        return false;
      }
    }
    return true;
  }

  private void releaseEchoed() {
    for (int i = 0; i < echoed; i++) {
      char[] name = header.spelling(i);
      if (name.length > 0) {
        cells.cell(i, name, 0, name.length, line);
      }
    }
    echoed = 0;
  }

  @Override
  protected @Nullable Boolean buildRecord() {
    if (blank || line <= header.line() || header.isRepeatedBy(echoed, column)) {
      return null;
    }
    releaseEchoed();
    cells.endRow(column, line);
    return true;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return column;
  }

  @Override
  protected void setComment(char[] text, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
