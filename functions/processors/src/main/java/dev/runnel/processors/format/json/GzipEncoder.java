package dev.runnel.processors.format.json;

import dev.runnel.api.Attributes;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** Compresses another encoder's output. */
record GzipEncoder(RecordEncoder plain, int level) implements RecordEncoder {
  private static final int BUFFER_SIZE = 64 << 10;

  @Override
  public Map<String, String> attributes() {
    Map<String, String> attributes = new HashMap<>(plain.attributes());
    attributes.put(Attributes.MIME_TYPE, "application/gzip");
    return attributes;
  }

  @Override
  public Block encode(Batch batch) throws IOException {
    return plain.encode(batch);
  }

  @Override
  public Document begin(OutputStream out) throws IOException {
    Gzip gzip = new Gzip(out, level);
    Document document = plain.begin(gzip);
    return new Document() {
      @Override
      public void append(Block block) throws IOException {
        document.append(block);
      }

      @Override
      public void finish() throws IOException {
        document.finish();
        gzip.end();
      }
    };
  }

  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out, int level) throws IOException {
      super(out, BUFFER_SIZE);
      def.setLevel(level);
    }

    /** Like closing, except that the stream beneath stays open. */
    void end() throws IOException {
      finish();
      def.end();
    }
  }
}
