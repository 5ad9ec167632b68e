package dev.runnel.processors.format.csv;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** The reader and the writer of separated values. */
public final class CsvFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(CsvReader.SPEC, CsvRecordSetWriter.SPEC);
  }
}
