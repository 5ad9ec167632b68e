package dev.runnel.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.slice.Slice;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a slice strictly. Unlike the JDK's readers it hands out all the text before a bad byte
 * first, so that the fault is placed on its own line.
 */
final class SliceReader extends Reader {
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final ByteBuffer bytes;
  private final @Nullable Escapes escapes;

  SliceReader(Slice slice, @Nullable Escapes escapes) {
    this.bytes = ByteBuffer.wrap(slice.bytes(), 0, slice.length());
    this.escapes = escapes;
  }

  @Override
  public int read(char[] into, int offset, int length) throws CharacterCodingException {
    if (!bytes.hasRemaining()) {
      return -1;
    }
    CharBuffer text = CharBuffer.wrap(into, offset, length);
    CoderResult result = decoder.decode(bytes, text, true);
    if (result.isError() && text.position() == offset) {
      result.throwException();
    }
    if (escapes != null) {
      escapes.mask(into, offset, text.position());
    }
    return text.position() - offset;
  }

  @Override
  public void close() {}
}
