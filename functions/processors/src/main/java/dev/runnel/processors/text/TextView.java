package dev.runnel.processors.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.io.Text;
import java.nio.charset.Charset;

/** How an edit sees text. */
enum TextView {
  CHARACTERS,

  /**
   * UTF-8, a char for each byte, which saves encoding it again. It suits edits that only add, find
   * and replace whole strings, since no character's bytes occur inside another's.
   */
  BYTES;

  String decode(byte[] bytes, Charset charset) {
    String checked = Text.decode(bytes, charset);
    return this == BYTES ? new String(bytes, ISO_8859_1) : checked;
  }

  /** A value, in the same form as the text that it goes into. */
  String of(String value) {
    return this == BYTES ? new String(value.getBytes(UTF_8), ISO_8859_1) : value;
  }

  byte[] encode(String text, Charset charset) {
    return this == BYTES ? text.getBytes(ISO_8859_1) : Text.encode(text, charset);
  }
}
