package dev.runnel.processors.file;

import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Recognises the part of a file that has been read, wherever the file is moved or copied. It covers
 * the end of that part as well as the start, since many files start alike.
 */
record Fingerprint(long length, long digest) {
  static final Fingerprint EMPTY = new Fingerprint(0, 0);

  private static final int SAMPLE = 1024;

  /** The fingerprint of the file's first {@code length} bytes. */
  static Fingerprint of(LogFile file, long length) throws IOException {
    if (length == 0) {
      return EMPTY;
    }
    int sample = (int) Math.min(SAMPLE, length);
    return new Fingerprint(
        length, digest(file.read(0, sample), file.read(length - sample, sample)));
  }

  static Fingerprint of(FileVersion file, long length) throws IOException {
    try (LogFile open = LogFile.open(file)) {
      return of(open, length);
    }
  }

  /** Two unrelated checksums, which together are as selective as one of 64 bits. */
  static long digest(byte[]... parts) {
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    for (byte[] part : parts) {
      high.update(part);
      low.update(part);
    }
    return high.getValue() << 32 | low.getValue();
  }

  /** Whether the file starts with the bytes that this was taken of. */
  boolean fits(LogFile file) throws IOException {
    return file.size() >= length && equals(of(file, length));
  }

  boolean fits(FileVersion file) throws IOException {
    if (length == 0 || file.size() < length) {
      return length == 0;
    }
    try (LogFile open = LogFile.open(file)) {
      return fits(open);
    }
  }
}
