package dev.runnel.records.slice;

import dev.runnel.records.BadDataException;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a reader makes of a text, in a form that can be compared. */
public final class Readings {
  /** Opens records. */
  @FunctionalInterface
  public interface Opener {
    RecordStream open(ByteSource source) throws IOException;
  }

  private Readings() {}

  /** The schema and then each row after its line; or only the message, if there is a fault. */
  public static List<Object> of(byte[] text, Opener opener) throws IOException {
    try (RecordStream records = opener.open(source(text))) {
      List<Object> all = new ArrayList<>(List.of(records.schema()));
      for (Chunk chunk = records.next(); chunk != null; chunk = records.next()) {
        Batch batch = chunk.read();
        for (int i = 0; i < batch.size(); i++) {
          all.add(batch.place(i));
          all.add(Arrays.asList(batch.row(i)));
        }
      }
      return all;
    } catch (BadDataException fault) {
      return List.of(fault.getMessage());
    }
  }

  public static ByteSource source(byte[] bytes) {
    return new ByteSource() {
      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public long size() {
        return bytes.length;
      }
    };
  }
}
