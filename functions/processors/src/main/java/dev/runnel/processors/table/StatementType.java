package dev.runnel.processors.table;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.table.write.Operation;

/** Where a step learns what to do with records. */
sealed interface StatementType {
  String ATTRIBUTE = "statement.type";

  /** The same for every record. */
  record Fixed(Operation operation) implements StatementType {}

  /** In the FlowFile's attribute. */
  record FromAttribute() implements StatementType {}

  /** In each record. */
  record FromPath() implements StatementType {}

  static Property<StatementType> property() {
    return Property.<StatementType>choice(
            "Statement Type",
            option("INSERT", new Fixed(Operation.INSERT)),
            option("UPDATE", new Fixed(Operation.UPDATE)),
            option("UPSERT", new Fixed(Operation.UPSERT)),
            option("INSERT_IGNORE", new Fixed(Operation.INSERT_IGNORE)),
            option("DELETE", new Fixed(Operation.DELETE)),
            option("Use statement.type Attribute", new FromAttribute()),
            option("Use Record Path", new FromPath()))
        .alsoNamed("put-db-record-statement-type")
        .describedAs("What is done with each record.");
  }

  /** The operation for a whole FlowFile. */
  default Operation operation(Attributes attributes) {
    return this instanceof Fixed(Operation fixed)
        ? fixed
        : Operation.named(attributes.get(ATTRIBUTE));
  }
}
