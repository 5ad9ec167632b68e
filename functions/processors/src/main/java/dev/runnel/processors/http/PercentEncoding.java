package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Ways to put text in a URL, which differ in what they leave as it is. */
enum PercentEncoding {
  /** Data, of which no character may mean anything. */
  VALUE("", false),
  /** Data that the flow has encoded itself. */
  ENCODED_VALUE("+*", true),
  /** A path or query, whose delimiters and escapes are meant. */
  URL_TEXT("/?:@!$&'()*+,;=", true);

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final String kept;
  private final boolean keepsEscapes;

  PercentEncoding(String kept, boolean keepsEscapes) {
    this.kept = "-._~" + kept;
    this.keepsEscapes = keepsEscapes;
  }

  String encode(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    StringBuilder encoded = new StringBuilder(bytes.length);
    for (int i = 0; i < bytes.length; i++) {
      if (isKept(bytes[i]) || (keepsEscapes && isEscape(bytes, i))) {
        encoded.append((char) bytes[i]);
      } else {
        encoded
            .append('%')
            .append(HEX.toHighHexDigit(bytes[i]))
            .append(HEX.toLowHexDigit(bytes[i]));
      }
    }
    return encoded.toString();
  }

  private boolean isKept(byte character) {
    return character > 0 && (Character.isLetterOrDigit(character) || kept.indexOf(character) >= 0);
  }

  private static boolean isEscape(byte[] bytes, int at) {
    return bytes[at] == '%'
        && at + 2 < bytes.length
        && HexFormat.isHexDigit(bytes[at + 1])
        && HexFormat.isHexDigit(bytes[at + 2]);
  }

  /** Resolves the escapes, and leaves anything else. */
  static String decode(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int length = 0;
    int at = 0;
    while (at < bytes.length) {
      boolean escape = isEscape(bytes, at);
      bytes[length++] =
          escape
              ? (byte)
                  (HexFormat.fromHexDigit(bytes[at + 1]) << 4
                      | HexFormat.fromHexDigit(bytes[at + 2]))
              : bytes[at];
      at += escape ? 3 : 1;
    }
    return new String(bytes, 0, length, UTF_8);
  }
}
