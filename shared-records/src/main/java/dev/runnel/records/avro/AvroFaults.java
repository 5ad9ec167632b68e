package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;

/** The ways in which Avro data is bad, and the limit on its size. */
final class AvroFaults {
  private static final int HEAP_SHARE = 8;

  private AvroFaults() {}

  /** The most bytes in one record, or in one compressed block. */
  static int largest() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / HEAP_SHARE, 1 << 30);
  }

  static BadDataException corrupt(String finding) {
    return new BadDataException(
        "malformed-avro",
        "the Avro data is damaged, or was written with another schema: "
            + finding
            + "; check the file and the schema");
  }

  static BadDataException truncated() {
    return new BadDataException(
        "malformed-avro", "the Avro data ends too early; check whether it was cut short");
  }

  static BadDataException tooLarge(String what) {
    return new BadDataException(
        "too-large",
        what + " would take over an eighth of the heap; send smaller ones, or raise the heap");
  }
}
