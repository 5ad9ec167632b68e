package dev.runnel.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.csv.CsvStyle.Quoting;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.ByteSink;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.temporal.Temporal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as CSV. Blocks are UTF-8, and take the file's character set as they are joined.
 */
public final class CsvEncoder implements RecordEncoder {
  private static final int USUAL_VALUE_SIZE = 8;

  private final Schema schema;
  private final CsvStyle style;
  private final Conversions conversions;
  private final CsvText text;
  private final boolean digitsAreBare;
  private final byte[] separator;
  private final byte[] rowEnding;
  private final byte[] nullText;
  private final boolean marksEmptyRows;

  public CsvEncoder(Schema schema, CsvStyle style, Conversions conversions) {
    this.schema = schema;
    this.style = style;
    this.conversions = conversions;
    CsvDialect dialect = style.dialect();
    text = new CsvText(style);
    digitsAreBare = text.leavesDigitsBare();
    String between = String.valueOf(dialect.separator());
    separator = between.getBytes(UTF_8);
    rowEnding = ((style.hasTrailingSeparator() ? between : "") + style.rowEnding()).getBytes(UTF_8);
    String word = dialect.nullText() == null ? "" : dialect.nullText();
    boolean quotesNull = style.quoting() == Quoting.ALL && !word.isEmpty();
    nullText = (quotesNull ? dialect.quote() + word + dialect.quote() : word).getBytes(UTF_8);
    marksEmptyRows = style.quoting() != Quoting.NONE && dialect.quote() != CsvDialect.NONE;
  }

  @Override
  public Map<String, String> attributes() {
    return Map.of("mime.type", "text/csv");
  }

  @Override
  public Block encode(Batch batch) {
    ByteSink out = new ByteSink(batch.size() * schema.size() * USUAL_VALUE_SIZE);
    for (int i = 0; i < batch.size(); i++) {
      try {
        writeRow(batch.row(i), out);
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
    }
    return out.toBlock(batch.size());
  }

  private void writeRow(@Nullable Object[] row, ByteSink out) {
    if (marksEmptyRows && isEmpty(row)) {
      // Without these quotes, readers would take the record for a blank line and pass over it.
      out.write(style.dialect().quote());
      out.write(style.dialect().quote());
      for (int column = 1; column < row.length; column++) {
        out.write(separator);
      }
    } else {
      for (int column = 0; column < row.length; column++) {
        if (column > 0) {
          out.write(separator);
        }
        try {
          writeValue(row[column], column == 0, out);
        } catch (BadDataException fault) {
          throw fault.inField(schema.field(column).name());
        }
      }
    }
    out.write(rowEnding);
  }

  private boolean isEmpty(@Nullable Object[] row) {
    boolean quotesEmptyText = style.quoting() != Quoting.SPARING;
    for (Object value : row) {
      if (value == null ? nullText.length > 0 : quotesEmptyText || !value.equals("")) {
        return false;
      }
    }
    return true;
  }

  private void writeValue(@Nullable Object value, boolean startsRow, ByteSink out) {
    switch (value) {
      case null -> out.write(nullText);
      case String given -> text.write(given, false, startsRow, out);
      case Integer number when digitsAreBare -> out.writeDigits(number);
      case Long number when digitsAreBare -> out.writeDigits(number);
      case Temporal time -> writeValue(conversions.dates().written(time), startsRow, out);
      default -> text.write(conversions.text(value), value instanceof Number, startsRow, out);
    }
  }

  @Override
  public Document begin(OutputStream out) throws IOException {
    Charset charset = style.dialect().charset();
    Document document = charset.equals(UTF_8) ? new Plain(out) : new Transcoded(out, charset);
    if (style.hasHeader() && schema.size() > 0) {
      ByteSink header = new ByteSink(schema.size() * USUAL_VALUE_SIZE);
      writeRow(schema.fieldNames().toArray(), header);
      document.append(header.toBlock(0));
    }
    return document;
  }

  private record Plain(OutputStream out) implements Document {
    @Override
    public void append(Block block) throws IOException {
      out.write(block.bytes(), 0, block.length());
    }

    @Override
    public void finish() {}
  }

  private record Transcoded(Writer out, Charset charset) implements Document {
    Transcoded(OutputStream out, Charset charset) {
      this(new OutputStreamWriter(out, charset.newEncoder()), charset);
    }

    @Override
    public void append(Block block) throws IOException {
      try {
        out.write(new String(block.bytes(), 0, block.length(), UTF_8));
      } catch (CharacterCodingException e) {
        throw new BadDataException(
            "wrong-character-set",
            "a value has characters that "
                + charset
                + " cannot hold; set the writer's \"Character Set\" to one that can",
            e);
      }
    }

    @Override
    public void finish() throws IOException {
      out.flush();
    }
  }
}
