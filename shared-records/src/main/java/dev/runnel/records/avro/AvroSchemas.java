package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;

/** Turns Avro schemas into ours, and back. */
public final class AvroSchemas {
  private AvroSchemas() {}

  /**
   * Parses the JSON of an Avro record schema. Its fields may have any names.
   *
   * @throws BadDataException if it is not one, contains itself, or is past a limit
   */
  public static Schema parse(String text) {
    return fromAvro(parseAvro(text));
  }

  /** The schema as Avro's JSON: as it was declared or, failing that, worked out from its types. */
  public static String toText(Schema schema) {
    return schema.avroText().orElseGet(() -> new ToAvro().root(schema).toString());
  }

  static org.apache.avro.Schema parseAvro(String text) {
    try {
      org.apache.avro.Schema avro =
          new org.apache.avro.Schema.Parser(NameValidator.NO_VALIDATION)
              .setValidateDefaults(false)
              .parse(text);
      SchemaLimits.check(avro);
      return AvroNames.areLegal(avro) ? avro : parseAvro(AvroNames.legalised(avro.toString()));
    } catch (AvroRuntimeException | IllegalArgumentException | NullPointerException e) {
      // Avro's parser says little that helps about faults in the JSON itself.
      throw invalid(e.getCause() instanceof IOException ? jsonFault(text, e) : e);
    }
  }

  private static RuntimeException jsonFault(String text, RuntimeException otherwise) {
    try {
      Json.parse(text);
      return otherwise;
    } catch (BadDataException fault) {
      return fault;
    }
  }

  static Schema fromAvro(org.apache.avro.Schema avro) {
    if (avro.getType() != org.apache.avro.Schema.Type.RECORD) {
      throw new BadDataException(
          "invalid-schema",
          "the Avro schema is of type " + avro.getType().getName() + "; wrap it in a record");
    }
    try {
      return FromAvro.record(avro).declaredAs(avro.toString());
    } catch (IllegalArgumentException e) {
      throw invalid(e);
    }
  }

  private static BadDataException invalid(RuntimeException cause) {
    String problem = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    return new BadDataException(
        "invalid-schema",
        "the Avro schema is not valid: "
            + (cause instanceof BadDataException
                ? problem
                : BadDataException.quote(problem) + "; correct the schema"),
        cause);
  }
}
