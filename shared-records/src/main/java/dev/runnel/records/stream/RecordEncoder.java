package dev.runnel.records.stream;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes records of one schema in one format. Batches are encoded apart and joined in order. */
public interface RecordEncoder {
  /** The encoded records of one batch: the first {@code length} of the bytes. */
  record Block(@SuppressWarnings("ArrayRecordComponent") byte[] bytes, int length, int records) {}

  /** One output in the making: it adds the header, what stands between blocks, and the ending. */
  interface Document {
    void append(Block block) throws IOException;

    /** Ends the output, and leaves the stream open. */
    void finish() throws IOException;
  }

  /** What describes the output: {@code mime.type}, and any schema attributes. */
  Map<String, String> attributes();

  /** Encodes a batch. Called on several threads at once. */
  Block encode(Batch batch) throws IOException;

  Document begin(OutputStream out) throws IOException;

  /** Writes the whole stream, and returns the number of records. */
  default long write(RecordStream records, OutputStream out) throws IOException {
    Document document = begin(out);
    OrderedResults<Block> blocks = records.evaluate(this::encode);
    long count = 0;
    for (Block block = blocks.next(); block != null; block = blocks.next()) {
      document.append(block);
      count += block.records();
    }
    document.finish();
    return count;
  }
}
