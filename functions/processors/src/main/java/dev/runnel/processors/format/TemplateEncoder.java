package dev.runnel.processors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.Attributes;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Variables;
import dev.runnel.records.io.Text;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates a template for each record. Blocks are UTF-8, so that a byte-order mark comes once. */
record TemplateEncoder(
    Expression template, Schema schema, Attributes outer, Conversions conversions, Charset charset)
    implements RecordEncoder {
  @Override
  public Map<String, String> attributes() {
    return Map.of(Attributes.MIME_TYPE, "text/plain");
  }

  @Override
  public Block encode(Batch batch) {
    StringBuilder lines = new StringBuilder();
    Fields fields = new Fields();
    for (int i = 0; i < batch.size(); i++) {
      fields.row = batch.row(i);
      try {
        String line = template.evaluate(fields);
        if (!charset.equals(UTF_8)) {
          Text.encode(line, charset);
        }
        lines.append(line).append('\n');
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
    }
    byte[] bytes = lines.toString().getBytes(UTF_8);
    return new Block(bytes, bytes.length, batch.size());
  }

  @Override
  public Document begin(OutputStream out) {
    Writer recoder = charset.equals(UTF_8) ? null : new OutputStreamWriter(out, charset);
    return new Document() {
      @Override
      public void append(Block block) throws IOException {
        if (recoder == null) {
          out.write(block.bytes(), 0, block.length());
        } else {
          recoder.write(new String(block.bytes(), 0, block.length(), UTF_8));
        }
      }

      @Override
      public void finish() throws IOException {
        if (recoder != null) {
          recoder.flush();
        }
      }
    };
  }

  @Override
  public long write(RecordStream records, OutputStream out) throws IOException {
    if (!template.isOrderSensitive()) {
      return RecordEncoder.super.write(records, out);
    }
    Document document = begin(out);
    OrderedResults<Batch> batches = records.batches();
    long count = 0;
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      document.append(encode(batch));
      count += batch.size();
    }
    document.finish();
    return count;
  }

  private final class Fields implements Variables {
    private @Nullable Object[] row = {};

    @Override
    public @Nullable String get(String name) {
      int position = schema.indexOf(name);
      if (position < 0) {
        return outer.get(name);
      }
      Object value = row[position];
      try {
        return value == null ? null : conversions.text(value);
      } catch (BadDataException fault) {
        throw fault.inField(name);
      }
    }

    @Override
    public Set<String> names() {
      Set<String> names = new LinkedHashSet<>(schema.fieldNames());
      names.addAll(outer.names());
      return names;
    }
  }
}
