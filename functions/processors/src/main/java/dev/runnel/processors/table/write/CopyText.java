package dev.runnel.processors.table.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.processors.table.catalog.SqlText;
import dev.runnel.records.stream.Batch;
import java.util.Arrays;

/** Rows in the text format of PostgreSQL's COPY, as UTF-8. */
final class CopyText {

  private static final int USUAL_ROW_BYTES = 192;

  private byte[] bytes;
  private int length;

  CopyText(Batch rows) {
    bytes = new byte[rows.size() * USUAL_ROW_BYTES];
    for (int i = 0; i < rows.size(); i++) {
      for (Object value : rows.row(i)) {
        if (value == null) {
          makeRoom(3);
          bytes[length++] = '\\';
          bytes[length++] = 'N';
        } else {
          appendEscaped(SqlText.of(value).getBytes(UTF_8));
        }
        bytes[length++] = '\t';
      }
      bytes[length - 1] = '\n';
    }
  }

  /** The array, of which {@link #length} is used. */
  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  /** Leaves room for a separator. */
  private void appendEscaped(byte[] text) {
    makeRoom(2 * text.length + 1);
    byte[] out = bytes;
    int at = length;
    for (byte next : text) {
      if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
        out[at++] = '\\';
        out[at++] = (byte) (next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : '\\');
      } else {
        out[at++] = next;
      }
    }
    length = at;
  }

  private void makeRoom(int more) {
    if (bytes.length - length < more) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
    }
  }
}
