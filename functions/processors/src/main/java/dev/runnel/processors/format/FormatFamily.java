package dev.runnel.processors.format;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Record readers and writers, and steps that convert between them. */
public final class FormatFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(
        AvroReader.SPEC,
        AvroRecordSetWriter.SPEC,
        AvroSchemaRegistry.SPEC,
        FreeFormTextRecordSetWriter.SPEC,
        ConvertRecord.SPEC,
        ConvertAvroToJson.SPEC);
  }
}
