package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordContent;
import java.io.IOException;

/** A service that stores records somewhere. It is used by several threads at once. */
public interface RecordSink {
  /** Stores all the records or none, and may open them more than once. */
  void store(RecordContent.Opener records, Attributes attributes) throws IOException;
}
