package dev.runnel.processors.table.read;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordContent;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the FlowFiles of one result, and gives each the attributes that place it among them. */
public final class Fragments {
  /** One FlowFile, counted from 0. */
  public record Fragment(int index, long rows) {}

  private final String id = UUID.randomUUID().toString();
  private final RecordEncoder encoder;
  private final int mostRows;
  private int count;

  /** With 0 rows at most, the result is one FlowFile, and no fragment of anything. */
  public Fragments(RecordEncoder encoder, int mostRows) {
    this.encoder = encoder;
    this.mostRows = mostRows;
  }

  /** Writes the next rows to the spool, and shows each to the witness. */
  public Fragment write(ResultRows rows, Consumer<@Nullable Object[]> witness, Spool spool)
      throws IOException {
    return write(rows.take(mostRows, witness), spool);
  }

  public Fragment write(RecordStream records, Spool spool) throws IOException {
    return new Fragment(count++, spool.write(encoder, records));
  }

  /** The result is whole if every fragment has been written. */
  public Attributes.Builder describe(Fragment fragment, boolean whole, Attributes inherited) {
    Attributes.Builder attributes =
        inherited.toBuilder()
            .putAll(encoder.attributes())
            .put(RecordContent.RECORD_COUNT, Long.toString(fragment.rows()));
    if (mostRows > 0) {
      attributes
          .put("fragment.identifier", id)
          .put("fragment.index", Integer.toString(fragment.index()));
      return whole
          ? attributes.put("fragment.count", Integer.toString(count))
          : attributes.remove("fragment.count");
    }
    return attributes;
  }
}
