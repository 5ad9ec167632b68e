package dev.runnel.records.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Moves a parser from record to record. Each object at the top, or in arrays at the top, is one;
 * with a starting field, those objects are documents, and the records are in that member of each.
 */
final class JsonCursor {
  private final JsonParser parser;
  private final @Nullable String startingField;
  private final long linesBefore;
  private final long end;
  private long line;

  /** How many objects are open around the starting field, or while looking for it. */
  private int objects;

  /** How many arrays are open inside the starting field. */
  private int arrays;

  private boolean inField;
  private boolean foundInDocument;
  private boolean found;
  private boolean sawDocument;

  /** A document that starts at the byte offset {@code end} is the next slice's. */
  JsonCursor(JsonParser parser, @Nullable String startingField, long linesBefore, long end) {
    this.parser = parser;
    this.startingField = startingField;
    this.linesBefore = linesBefore;
    this.end = end;
  }

  /** Stops on the first token of the next record, which the caller reads to its last. */
  boolean advance() throws IOException {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (startingField != null && !inField) {
        search(token);
      } else if (token == JsonToken.START_OBJECT || token == JsonToken.START_ARRAY) {
        JsonLocation where = parser.currentTokenLocation();
        if (where.getByteOffset() >= end) {
          return false;
        }
        if (token == JsonToken.START_OBJECT) {
          line = linesBefore + where.getLineNr();
          inField = arrays > 0;
          return true;
        }
        arrays++;
      } else if (token == JsonToken.END_ARRAY || token == JsonToken.VALUE_NULL) {
        arrays -= token == JsonToken.END_ARRAY ? 1 : 0;
        inField = arrays > 0;
      } else {
        throw notARecord();
      }
    }
    if (sawDocument && !found) {
      throw new BadDataException(
          "missing-value",
          "no document has the field "
              + BadDataException.quote(startingField)
              + "; check \"Starting Field Name\", and what the source answered");
    }
    return false;
  }

  /** Looks for the starting field: in each document, the first of that name at any depth. */
  private void search(JsonToken token) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      objects++;
      sawDocument = true;
    } else if (token == JsonToken.END_OBJECT) {
      objects--;
      foundInDocument &= objects > 0;
    } else if (token == JsonToken.FIELD_NAME) {
      inField = !foundInDocument && parser.currentName().equals(startingField);
      foundInDocument |= inField;
      found |= inField;
    } else if (objects == 0 && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
      throw notARecord();
    }
  }

  private BadDataException notARecord() throws IOException {
    long at = linesBefore + parser.currentTokenLocation().getLineNr();
    return new BadDataException(
            "not-a-record",
            BadDataException.quote(parser.getText())
                + " stands where a record should; send JSON objects, alone or in an array")
        .at(Place.line(at));
  }

  /** The line on which the record starts. */
  long line() {
    return line;
  }
}
