package dev.runnel.records.json;

import dev.runnel.records.slice.Bytes;
import dev.runnel.records.slice.Slicer;

/**
 * Finds where to cut JSON: before a top-level document, or at the comma between two objects of a
 * top-level array. That comma starts the next slice, and becomes an opening bracket there.
 */
final class JsonBoundaries implements Slicer.Boundaries {
  private boolean started;

  @Override
  public int last(byte[] bytes, int length, boolean complete) {
    if (started && length > 0 && bytes[0] == ',') {
      bytes[0] = '[';
    }
    if (complete) {
      return 0;
    }
    int cut = bytes[0] == '{' ? betweenLines(bytes, length) : 0;
    cut = cut > 0 ? cut : byNesting(bytes, length);
    started |= cut > 0;
    return cut;
  }

  /**
   * The shortcut for documents on lines of their own. No string holds a line break, and inside a
   * document two objects have a comma between them; so an object that ends one line and an object
   * that starts the next are both at the top.
   */
  private static int betweenLines(byte[] bytes, int length) {
    int start = Bytes.startOfLastLine(bytes, 0, length - 1);
    while (start > 0) {
      int end = start - 1;
      while (end > 0 && isSpace(bytes[end])) {
        end--;
      }
      if (bytes[start] == '{' && bytes[end] == '}') {
        return start;
      }
      start = Bytes.startOfLastLine(bytes, 0, end);
    }
    return 0;
  }

  private static int byNesting(byte[] bytes, int length) {
    int cut = 0;
    int depth = 0;
    boolean inArray = false;
    for (int at = 0; at < length; at++) {
      byte b = bytes[at];
      if (b == '"') {
        at = closingQuote(bytes, at + 1, length);
      } else if (b == '{' || b == '[') {
        if (depth == 0) {
          cut = at;
          inArray = b == '[';
        } else if (depth == 1 && inArray && b == '{') {
          cut = Math.max(cut, commaAfterObject(bytes, at));
        }
        depth++;
      } else if (b == '}' || b == ']') {
        depth--;
      }
    }
    return cut;
  }

  private static int closingQuote(byte[] bytes, int from, int length) {
    int at = Bytes.indexOfAny(bytes, from, length, '"', '\\', '"');
    while (at < length && bytes[at] == '\\') {
      at = Bytes.indexOfAny(bytes, Math.min(at + 2, length), length, '"', '\\', '"');
    }
    return at;
  }

  /** The position of the comma before an element, if an object stands before that; else 0. */
  private static int commaAfterObject(byte[] bytes, int element) {
    int comma = previous(bytes, element);
    return bytes[comma] == ',' && bytes[previous(bytes, comma)] == '}' ? comma : 0;
  }

  private static int previous(byte[] bytes, int position) {
    int at = position - 1;
    while (at > 0 && isSpace(bytes[at])) {
      at--;
    }
    return at;
  }

  static boolean isSpace(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }
}
