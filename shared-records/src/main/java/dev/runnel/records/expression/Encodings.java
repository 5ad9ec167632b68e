package dev.runnel.records.expression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.io.Text;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The hashes and encodings that Expression Language and RecordPath have in common. */
public final class Encodings {
  private static final int UUID_BYTES = 16;

  private Encodings() {}

  /**
   * Checks the name of a hash algorithm, and gives it back.
   *
   * @throws IllegalArgumentException if there is no such algorithm
   */
  public static String algorithm(String name) {
    digester(name);
    return name;
  }

  /** The hash of the text's UTF-8, in hexadecimal. */
  public static String hash(String text, String algorithm) {
    return HexFormat.of().formatHex(digester(algorithm).digest(text.getBytes(UTF_8)));
  }

  private static MessageDigest digester(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(
          BadDataException.quote(algorithm)
              + " is not a hash algorithm; use one such as SHA-256, SHA-512 or MD5",
          e);
    }
  }

  /**
   * Reads the namespace of name-based UUIDs.
   *
   * @throws IllegalArgumentException if it is not a UUID
   */
  public static UUID namespace(String text) {
    try {
      return UUID.fromString(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the namespace "
              + BadDataException.quote(text)
              + " is not a UUID; use one such as 6ba7b810-9dad-11d1-80b4-00c04fd430c8",
          e);
    }
  }

  /** A version 3 UUID. No namespace is the nil UUID. */
  static String uuid3(String name, @Nullable UUID namespace) {
    return UUID.nameUUIDFromBytes(qualified(name, namespace)).toString();
  }

  /** A version 5 UUID. No namespace is the nil UUID. */
  public static String uuid5(String name, @Nullable UUID namespace) {
    ByteBuffer hash = ByteBuffer.wrap(digester("SHA-1").digest(qualified(name, namespace)));
    long withVersion = (hash.getLong() & ~0xF000L) | 0x5000L;
    long withVariant = (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE;
    return new UUID(withVersion, withVariant).toString();
  }

  private static byte[] qualified(String name, @Nullable UUID namespace) {
    byte[] bytes = name.getBytes(UTF_8);
    ByteBuffer all = ByteBuffer.allocate(UUID_BYTES + bytes.length);
    if (namespace != null) {
      all.putLong(namespace.getMostSignificantBits()).putLong(namespace.getLeastSignificantBits());
    }
    return all.put(UUID_BYTES, bytes).array();
  }

  public static String base64Encode(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  public static String base64Decode(String text) {
    try {
      return Text.decode(Base64.getDecoder().decode(text), UTF_8);
    } catch (IllegalArgumentException | BadDataException e) {
      throw undecodable(text, "Base64", e);
    }
  }

  public static byte[] base64Decode(byte[] bytes) {
    try {
      return Base64.getDecoder().decode(bytes);
    } catch (IllegalArgumentException e) {
      throw new BadDataException("not-decodable", "the bytes are not Base64; correct the value", e);
    }
  }

  /** Java's decoder hides bytes that are not UTF-8, so it is asked only for the bytes. */
  static String urlDecode(String text) {
    try {
      String bytewise = new String(text.getBytes(UTF_8), ISO_8859_1);
      return Text.decode(URLDecoder.decode(bytewise, ISO_8859_1).getBytes(ISO_8859_1), UTF_8);
    } catch (IllegalArgumentException | BadDataException e) {
      throw undecodable(text, "URL encoding", e);
    }
  }

  private static BadDataException undecodable(String text, String encoding, Exception cause) {
    return new BadDataException(
        "not-decodable",
        BadDataException.quote(text) + " is not UTF-8 text in " + encoding + "; correct the value",
        cause);
  }
}
