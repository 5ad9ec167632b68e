package dev.runnel.records.slice;

/**
 * Whole records of a text, as the first {@code length} of the bytes. Its reader may change them.
 *
 * @param lines about how many lines it has
 * @param columnsBefore how many bytes of its first line are in earlier slices
 */
public record Slice(
    @SuppressWarnings("ArrayRecordComponent") byte[] bytes,
    int length,
    long firstLine,
    int lines,
    long columnsBefore,
    Ending ending) {
  /** Why a slice ends where it does. */
  public enum Ending {
    /** More follows, and the array holds its first byte. */
    BOUNDARY,
    END_OF_INPUT,
    /** Its first record is past the limit, and is cut short. */
    OVERSIZED
  }
}
