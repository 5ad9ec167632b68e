package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.BZip2Codec;
import org.apache.avro.file.DeflateCodec;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.xerial.snappy.Snappy;

/**
 * How the blocks of a container file are compressed. They are expanded as streams, because Avro's
 * own codecs expand a block whole, however large it turns out to be.
 */
public enum BlockCodec {
  NULL,
  DEFLATE,
  SNAPPY,
  BZIP2;

  // About three times as fast as zlib's default level, for a file that is a tenth larger.
  private static final int DEFLATE_LEVEL = 2;

  static BlockCodec named(String name) {
    for (BlockCodec codec : values()) {
      if (codec.avroName().equals(name)) {
        return codec;
      }
    }
    throw new BadDataException(
        "unsupported-codec",
        "the Avro file is compressed with "
            + BadDataException.quote(name)
            + ", which is not supported; write it with deflate, snappy or bzip2");
  }

  String avroName() {
    return name().toLowerCase(Locale.ROOT);
  }

  ByteBuffer compress(byte[] bytes, int length) throws IOException {
    ByteBuffer plain = ByteBuffer.wrap(bytes, 0, length);
    return switch (this) {
      case NULL -> plain;
      case DEFLATE -> new DeflateCodec(DEFLATE_LEVEL).compress(plain);
      case BZIP2 -> new BZip2Codec().compress(plain);
      case SNAPPY -> Snappies.compress(bytes, length);
    };
  }

  /** The whole of a block that is expected to be small. */
  byte[] expand(byte[] block) throws IOException {
    if (this == NULL) {
      return block;
    }
    try (InputStream in = open(block)) {
      byte[] plain = in.readNBytes(AvroFaults.largest());
      if (in.read(new byte[1], 0, 1) > 0) {
        throw AvroFaults.tooLarge("a block");
      }
      return plain;
    }
  }

  /** The block's plain bytes. Since it is in memory, any fault in reading them is bad data. */
  InputStream open(byte[] block) {
    try {
      InputStream packed = new ByteArrayInputStream(block);
      return switch (this) {
        case NULL -> packed;
        case DEFLATE -> new Checked(inflating(packed));
        case BZIP2 -> new Checked(new BZip2CompressorInputStream(packed));
        case SNAPPY -> new ByteArrayInputStream(Snappies.expand(block));
      };
    } catch (IOException _) {
      throw undecodable();
    }
  }

  private static InputStream inflating(InputStream packed) {
    return new InflaterInputStream(packed, new Inflater(true), 8192) {
      @Override
      public void close() {
        inf.end();
      }
    };
  }

  private static BadDataException undecodable() {
    return AvroFaults.corrupt("a block cannot be decompressed");
  }

  private static final class Checked extends FilterInputStream {
    Checked(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      try {
        return in.read(bytes, offset, length);
      } catch (IOException _) {
        throw undecodable();
      }
    }
  }

  /** Snappy's bytes, then the checksum of the plain ones. */
  private static final class Snappies {
    static ByteBuffer compress(byte[] bytes, int length) throws IOException {
      byte[] packed = new byte[Snappy.maxCompressedLength(length) + Integer.BYTES];
      int size = Snappy.compress(bytes, 0, length, packed, 0);
      return ByteBuffer.wrap(packed, 0, size + Integer.BYTES).putInt(size, checksum(bytes, length));
    }

    static byte[] expand(byte[] block) throws IOException {
      int size = block.length - Integer.BYTES;
      if (size <= 0 || !Snappy.isValidCompressedBuffer(block, 0, size)) {
        throw undecodable();
      }
      int length = Snappy.uncompressedLength(block, 0, size);
      if (length < 0 || length > AvroFaults.largest()) {
        throw AvroFaults.tooLarge("a block");
      }
      byte[] plain = new byte[length];
      Snappy.uncompress(block, 0, size, plain, 0);
      if (ByteBuffer.wrap(block).getInt(size) != checksum(plain, length)) {
        throw AvroFaults.corrupt("a block's checksum is wrong");
      }
      return plain;
    }

    private static int checksum(byte[] bytes, int length) {
      CRC32 crc = new CRC32();
      crc.update(bytes, 0, length);
      return (int) crc.getValue();
    }
  }
}
