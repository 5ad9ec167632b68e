package dev.runnel.records.avro;

import java.util.Set;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** The names that Avro's Java library accepts: letters of any script, digits and underscores. */
final class AvroNames {
  private AvroNames() {}

  static boolean isLegal(String name) {
    return NameValidator.UTF_VALIDATOR.validate(name).isOK();
  }

  /** Whether other programs could parse the schema as it stands. */
  static boolean areLegal(Schema schema) {
    boolean own =
        switch (schema.getType()) {
          case RECORD ->
              isLegal(schema.getName())
                  && schema.getFields().stream().allMatch(field -> isLegal(field.name()));
          case ENUM -> schema.getEnumSymbols().stream().allMatch(AvroNames::isLegal);
          default -> true;
        };
    return own && SchemaLimits.children(schema).stream().allMatch(AvroNames::areLegal);
  }

  static String legal(String name) {
    StringBuilder legal = new StringBuilder();
    name.chars().forEach(c -> legal.append(Character.isLetterOrDigit(c) ? (char) c : '_'));
    return isLegal(legal.toString()) ? legal.toString() : "_" + legal;
  }

  /** The name, numbered if it is taken. It is taken afterwards. */
  static String unique(String name, Set<String> taken) {
    String candidate = name;
    for (int number = 2; !taken.add(candidate); number++) {
      candidate = name + "_" + number;
    }
    return candidate;
  }
}
