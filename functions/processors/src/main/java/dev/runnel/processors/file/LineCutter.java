package dev.runnel.processors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Decides where one of TailFile's FlowFiles ends.
 *
 * @param messageStart what the first line of a message starts with, if messages span lines
 * @param longestMessage how many bytes of an unfinished message may be held back
 * @param stopAtNul whether a NUL stands for data that has not arrived yet
 */
record LineCutter(Optional<Pattern> messageStart, int longestMessage, boolean stopAtNul) {
  static final int USUAL_SIZE = 4 << 20;

  /**
   * Where the text of a file begins. A program that goes on writing at its old position, after its
   * log was truncated, leaves NULs up to there.
   */
  long start(LogFile file, long size) throws IOException {
    return stopAtNul ? 0 : file.first(false, 0, size);
  }

  /** The end of the next piece of whole lines or messages; {@code from} if none is complete. */
  long cut(LogFile file, long from, long size) throws IOException {
    for (long window = USUAL_SIZE; ; window *= 2) {
      long limit = Math.min(size, from + window);
      long arrived = stopAtNul ? file.first(true, from, limit) : limit;
      long end = file.lastLineEnd(from, arrived);
      if (messageStart.isPresent()) {
        end = lastMessageStart(file, from, end, messageStart.get());
      }
      if (end > from || arrived < from + window) {
        return end;
      }
    }
  }

  private long lastMessageStart(LogFile file, long from, long end, Pattern pattern)
      throws IOException {
    long earliest = Math.max(from, end - longestMessage - 1);
    byte[] bytes = file.read(earliest, (int) (end - earliest));
    int lineEnd = bytes.length;
    for (int start = bytes.length - 1; start > 0; start--) {
      if (bytes[start - 1] == '\n') {
        if (pattern.matcher(new String(bytes, start, lineEnd - start, UTF_8)).lookingAt()) {
          return earliest + start;
        }
        lineEnd = start;
      }
    }
    return end - from > longestMessage ? end : from;
  }
}
