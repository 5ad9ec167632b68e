package dev.runnel.records.sql;

import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.function.Predicate;

/** The records that queries know as FLOWFILE. */
@FunctionalInterface
public interface Table {
  /** Opens them, as often as it is asked. Fields that are not wanted may be left null. */
  RecordStream open(Predicate<String> wantedFields) throws IOException;
}
