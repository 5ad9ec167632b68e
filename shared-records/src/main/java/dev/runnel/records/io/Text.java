package dev.runnel.records.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Strict conversion between bytes and text: what does not fit the character set is bad data. */
public final class Text {
  private static final char REPLACEMENT = '\uFFFD';

  private Text() {}

  public static String decode(byte[] bytes, Charset charset) {
    String text = new String(bytes, charset);
    if (text.indexOf(REPLACEMENT) >= 0) {
      try {
        return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      } catch (CharacterCodingException e) {
        throw undecodable(charset, e);
      }
    }
    return text;
  }

  public static byte[] encode(String text, Charset charset) {
    if (!charset.equals(UTF_8) && !charset.newEncoder().canEncode(text)) {
      throw new BadDataException(
          "wrong-character-set",
          "the text has characters that "
              + charset
              + " cannot hold; set \"Character Set\" to one that can");
    }
    return text.getBytes(charset);
  }

  /** What to throw when a strict decoder gives up. */
  public static BadDataException undecodable(Charset charset, CharacterCodingException cause) {
    return new BadDataException(
        "wrong-character-set",
        "the content is not "
            + charset
            + " text; set \"Character Set\" to the encoding that it was saved in",
        cause);
  }
}
