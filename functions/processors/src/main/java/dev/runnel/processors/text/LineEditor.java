package dev.runnel.processors.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;

import dev.runnel.api.content.Content;
import dev.runnel.api.spec.DataSize;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Applies an edit to each line of content of any size, on all cores. A line ends at LF, CR LF or
 * CR.
 */
record LineEditor(Lines chosen, Charset charset, TextView view, DataSize longestLine) {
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

  /** Edited lines. If there is a fault, it is on the line after them. */
  private record Edited(Content content, int lines, @Nullable BadDataException fault) {
    Content orThrow(long linesBefore) {
      if (fault != null) {
        throw fault.at(Place.line(linesBefore + lines + 1));
      }
      return content;
    }
  }

  Content edit(Content content, Edit.Rewrite rewrite) throws IOException {
    if (content.size() <= LineBlocks.SIZE) {
      String text = view.decode(content.bytes(), charset);
      return edit(text, true, true, rewrite, charset).orThrow(0);
    }
    return Content.write(out -> editBlocks(content, rewrite, out));
  }

  private void editBlocks(Content content, Edit.Rewrite rewrite, OutputStream out)
      throws IOException {
    try (RecordStream blocks = LineBlocks.of(content, charset, view, longestLine.bytes())) {
      OrderedResults<Edited> results =
          blocks.evaluate(batch -> edit(LineBlocks.in(batch), rewrite));
      long lines = 0;
      for (Edited edited = results.next(); edited != null; edited = results.next()) {
        edited.orThrow(lines).writeTo(out);
        lines += edited.lines();
      }
    }
  }

  private Edited edit(LineBlocks.Block block, Edit.Rewrite rewrite) {
    // UTF-16 starts with a byte-order mark, which must not be written again.
    Charset encoding = charset.equals(UTF_16) && !block.first() ? UTF_16BE : charset;
    return edit(block.text(), block.first(), block.last(), rewrite, encoding);
  }

  private Edited edit(
      String text, boolean first, boolean last, Edit.Rewrite rewrite, Charset encoding) {
    StringBuilder edited = new StringBuilder(text.length() + text.length() / 8 + 16);
    int lines = 0;
    int feed = -1;
    int carriageReturn = -1;
    try {
      for (int start = 0; start < text.length(); lines++) {
        feed = feed < start ? indexOrEnd(text, '\n', start) : feed;
        carriageReturn = carriageReturn < start ? indexOrEnd(text, '\r', start) : carriageReturn;
        int bodyEnd = Math.min(feed, carriageReturn);
        int end = Math.min(text.length(), (feed == carriageReturn + 1 ? feed : bodyEnd) + 1);
        if (bodyEnd - start > longestLine.bytes()) {
          throw new BadDataException(
              "too-large",
              "the line is longer than " + longestLine + "; raise \"Maximum Buffer Size\"");
        }
        if (chosen.includes(first && start == 0, last && end == text.length())) {
          rewrite.apply(text.substring(start, end), bodyEnd - start, edited);
          Searches.checkSize(edited);
        } else {
          edited.append(text, start, end);
        }
        start = end;
      }
    } catch (BadDataException fault) {
      return new Edited(Content.empty(), lines, fault);
    }
    return new Edited(Content.of(view.encode(edited.toString(), encoding)), lines, null);
  }

  private static int indexOrEnd(String text, char wanted, int from) {
    int at = text.indexOf(wanted, from);
    return at < 0 ? text.length() : at;
  }
}
