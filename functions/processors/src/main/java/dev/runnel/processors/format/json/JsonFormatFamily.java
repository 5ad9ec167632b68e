package dev.runnel.processors.format.json;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** The readers and the writer of JSON records. */
public final class JsonFormatFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(JsonTreeReader.SPEC, JsonPathReader.SPEC, JsonRecordSetWriter.SPEC);
  }
}
