package dev.runnel.records.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.runnel.records.infer.Numeral;
import dev.runnel.records.infer.Shape;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.value.DateFormats;
import java.io.IOException;

/** Gathers the shape of the records in one chunk. */
final class JsonInference implements JsonInput.Collector {
  private final Shape records = new Shape();
  private final DateFormats dates;

  JsonInference(DateFormats dates) {
    this.dates = dates;
  }

  @Override
  public void add(JsonParser record, long line) throws IOException {
    observe(record, records);
  }

  private void observe(JsonParser parser, Shape shape) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        shape.addRecord();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          observe(parser, shape.field(name));
        }
      }
      case START_ARRAY -> {
        Shape elements = shape.elements();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          observe(parser, elements);
        }
      }
      case VALUE_STRING -> {
        if (!shape.hasText()) {
          shape.addText(parser.getText(), dates);
        }
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        char[] text = parser.getTextCharacters();
        int from = parser.getTextOffset();
        Numeral numeral = Numeral.of(text, from, from + parser.getTextLength());
        if (numeral == null) {
          shape.add(Scalar.STRING);
        } else {
          shape.add(numeral);
        }
      }
      case VALUE_TRUE, VALUE_FALSE -> shape.add(Scalar.BOOLEAN);
      default -> {}
    }
  }

  @Override
  public Batch finish() {
    return records.asBatch();
  }
}
