package dev.runnel.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.runnel.records.BadDataException;
import dev.runnel.records.json.JsonStyle.Layout;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.slice.ByteSink;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes records as JSON objects. */
public final class JsonEncoder implements RecordEncoder {
  private static final int USUAL_MEMBER_SIZE = 20;

  private final SerializedString[] names;
  private final JsonStyle style;
  private final Conversions conversions;

  public JsonEncoder(Schema schema, JsonStyle style, Conversions conversions) {
    this.style = style;
    this.conversions = conversions;
    names = new SerializedString[schema.size()];
    for (int i = 0; i < names.length; i++) {
      names[i] = new SerializedString(schema.field(i).name());
    }
  }

  @Override
  public Map<String, String> attributes() {
    return Map.of("mime.type", "application/json");
  }

  @Override
  public Block encode(Batch batch) throws IOException {
    ByteSink out = new ByteSink(batch.size() * names.length * USUAL_MEMBER_SIZE);
    try (JsonGenerator json = generator(out)) {
      for (int i = 0; i < batch.size(); i++) {
        try {
          writeRow(batch.row(i), json);
        } catch (BadDataException fault) {
          throw fault.at(batch.place(i));
        } catch (JsonProcessingException e) {
          throw new BadDataException(
                  "unwritable",
                  "the record cannot be JSON: " + e.getOriginalMessage() + "; correct it",
                  e)
              .at(batch.place(i));
        }
      }
    }
    return out.toBlock(batch.size());
  }

  private JsonGenerator generator(OutputStream out) throws IOException {
    JsonGenerator json =
        Json.factory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
    String between = style.layout().between;
    return style.layout() == Layout.INDENTED_ARRAY
        ? json.setPrettyPrinter(
            new DefaultPrettyPrinter(Separators.createDefaultInstance().withRootSeparator(between))
                .withObjectIndenter(new DefaultIndenter("  ", "\n")))
        : json.setRootValueSeparator(new SerializedString(between));
  }

  private void writeRow(@Nullable Object[] row, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < names.length; i++) {
      if (row[i] != null || !style.omitsNulls()) {
        json.writeFieldName(names[i]);
        write(row[i], json);
      }
    }
    json.writeEndObject();
  }

  private void write(@Nullable Object value, JsonGenerator json) throws IOException {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.writeString(text);
      case Integer number -> json.writeNumber(number);
      case Long number -> json.writeNumber(number);
      case Double number -> json.writeNumber(number);
      default -> writeOther(value, json);
    }
  }

  private void writeOther(Object value, JsonGenerator json) throws IOException {
    switch (value) {
      case Boolean flag -> json.writeBoolean(flag);
      case Struct record -> {
        json.writeStartObject();
        for (int i = 0; i < record.values().length; i++) {
          if (record.values()[i] != null || !style.omitsNulls()) {
            json.writeFieldName(record.schema().field(i).name());
            write(record.values()[i], json);
          }
        }
        json.writeEndObject();
      }
      case List<?> elements -> {
        json.writeStartArray();
        for (Object element : elements) {
          write(element, json);
        }
        json.writeEndArray();
      }
      case Float number -> json.writeNumber(number);
      case BigDecimal number ->
          json.writeNumber(style.allowsExponents() ? number.toString() : conversions.text(number));
      case Map<?, ?> members -> {
        json.writeStartObject();
        for (Map.Entry<?, ?> member : members.entrySet()) {
          json.writeFieldName(String.valueOf(member.getKey()));
          write(member.getValue(), json);
        }
        json.writeEndObject();
      }
      case byte[] bytes -> {
        json.writeStartArray();
        for (byte b : bytes) {
          json.writeNumber(b);
        }
        json.writeEndArray();
      }
      case Temporal time -> write(conversions.dates().written(time), json);
      default -> json.writeString(conversions.text(value));
    }
  }

  @Override
  public Document begin(OutputStream out) {
    Layout layout = style.layout();
    return new Document() {
      private boolean empty = true;

      @Override
      public void append(Block block) throws IOException {
        if (block.records() > 0) {
          out.write((empty ? layout.opening : layout.between).getBytes(UTF_8));
          out.write(block.bytes(), 0, block.length());
          empty = false;
        }
      }

      @Override
      public void finish() throws IOException {
        out.write((empty ? layout.whenEmpty : layout.closing).getBytes(UTF_8));
      }
    };
  }
}
