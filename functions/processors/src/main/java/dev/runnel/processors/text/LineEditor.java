package dev.runnel.processors.text;

import dev.runnel.api.content.Content;
import dev.runnel.api.spec.DataSize;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.io.Text;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Applies an edit to each line of content of any size. A line ends at LF, CR LF or CR. */
record LineEditor(Lines chosen, Charset charset, DataSize longestLine) {
  private static final int BLOCK = 1 << 16;

  /** Which lines are edited. */
  enum Lines {
    ALL,
    FIRST,
    LAST,
    EXCEPT_FIRST,
    EXCEPT_LAST;

    boolean includes(boolean first, boolean last) {
      return switch (this) {
        case ALL -> true;
        case FIRST -> first;
        case LAST -> last;
        case EXCEPT_FIRST -> !first;
        case EXCEPT_LAST -> !last;
      };
    }
  }

  Content edit(Content content, Edit.Rewrite rewrite) throws IOException {
    Pass pass = new Pass(rewrite);
    return content.size() <= BLOCK
        ? Content.write(out -> pass.edit(content.text(charset), true, out))
        : Content.write(out -> stream(content, pass, out));
  }

  private void stream(Content content, Pass pass, OutputStream out) throws IOException {
    try (Reader in = new InputStreamReader(content.open(), charset.newDecoder())) {
      char[] block = new char[BLOCK];
      String rest = "";
      for (int count = in.read(block); count >= 0; count = in.read(block)) {
        rest = pass.edit(rest.concat(new String(block, 0, count)), false, out);
        // A long line is searched again after each read, so reads must keep pace with it.
        if (rest.length() > block.length) {
          block = new char[rest.length()];
        }
      }
      pass.edit(rest, true, out);
    } catch (CharacterCodingException e) {
      throw Text.undecodable(charset, e);
    }
  }

  /** One run through one FlowFile. */
  private final class Pass {
    private final Edit.Rewrite rewrite;
    private final StringBuilder edited = new StringBuilder();
    private long line = 1;
    private Charset encoding = charset;

    Pass(Edit.Rewrite rewrite) {
      this.rewrite = rewrite;
    }

    /** Returns the line that may yet go on, or turn out to be the last. */
    String edit(String text, boolean atEnd, OutputStream out) throws IOException {
      int start = 0;
      int feed = -1;
      int carriageReturn = -1;
      while (start < text.length()) {
        feed = feed < start ? indexOrEnd(text, '\n', start) : feed;
        carriageReturn = carriageReturn < start ? indexOrEnd(text, '\r', start) : carriageReturn;
        int bodyEnd = Math.min(feed, carriageReturn);
        int end = Math.min(text.length(), (feed == carriageReturn + 1 ? feed : bodyEnd) + 1);
        if (bodyEnd - start > longestLine.bytes()) {
          throw new BadDataException(
                  "too-large",
                  "the line is longer than " + longestLine + "; raise \"Maximum Buffer Size\"")
              .at(Place.line(line));
        }
        if (end == text.length() && !atEnd) {
          break;
        }
        editLine(text.substring(start, end), bodyEnd - start, end == text.length());
        if (edited.length() > BLOCK) {
          flush(out);
        }
        start = end;
      }
      flush(out);
      return text.substring(start);
    }

    private void editLine(String text, int bodyEnd, boolean last) {
      try {
        if (chosen.includes(line == 1, last)) {
          rewrite.apply(text, bodyEnd, edited);
        } else {
          edited.append(text);
        }
      } catch (BadDataException fault) {
        throw fault.at(Place.line(line));
      }
      line++;
    }

    private void flush(OutputStream out) throws IOException {
      if (!edited.isEmpty()) {
        out.write(Text.encode(edited.toString(), encoding));
        edited.setLength(0);
        // UTF-16 starts with a byte-order mark, which must not be written again.
        encoding = charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16BE : charset;
      }
    }
  }

  private static int indexOrEnd(String text, char wanted, int from) {
    int at = text.indexOf(wanted, from);
    return at < 0 ? text.length() : at;
  }
}
