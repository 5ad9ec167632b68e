package dev.runnel.records.sql;

import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.relation.Relation;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Sizes;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs several queries over one table. Those that work row by row share one pass. The others get
 * the rows of that pass if they fit in memory, and otherwise read the table again.
 */
public final class SharedScan {
  /** Where the result of one query goes. */
  public interface Target {
    Query query();

    RecordEncoder encoder(Schema schema) throws IOException;

    OutputStream out();
  }

  /** What was written to a target. */
  public record Written(RecordEncoder encoder, long records) {}

  private static final class Stream {
    final Relation.Stage stage;
    final Execution execution;
    final RecordEncoder encoder;
    final RecordEncoder.Document document;
    long records;

    Stream(Relation.Stage stage, Execution execution, RecordEncoder encoder, OutputStream out)
        throws IOException {
      this.stage = stage;
      this.execution = execution;
      this.encoder = encoder;
      this.document = encoder.begin(out);
    }
  }

  private record Piece(Batch batch, long bytes, List<RecordEncoder.Block> blocks) {}

  private final Map<Target, Stream> streams = new LinkedHashMap<>();
  private final List<Batch> kept = new ArrayList<>();
  private volatile boolean keeping;

  private SharedScan() {}

  /** Writes the result of each target's query, and says what was written, in the same order. */
  public static List<Written> run(Table table, List<? extends Target> targets) throws IOException {
    SharedScan scan = new SharedScan();
    try (RecordStream input =
            table.open(field -> targets.stream().anyMatch(each -> each.query().mightRead(field)));
        Execution holder = targets.getFirst().query().begin(() -> input)) {
      scan.begin(table, input.schema(), targets);
      scan.pass(input, holder.reserve("the input"));
      Table again = scan.keeping ? _ -> scan.replay(input.schema()) : table;
      List<Written> written = new ArrayList<>();
      for (Target target : targets) {
        written.add(scan.finish(target, again));
      }
      return written;
    } finally {
      scan.streams.values().forEach(stream -> stream.execution.close());
    }
  }

  private void begin(Table table, Schema schema, List<? extends Target> targets)
      throws IOException {
    for (Target target : targets) {
      Query query = target.query();
      Plan plan = query.planFor(schema);
      Optional<Relation.Stage> stage = plan.relation().stage();
      if (stage.isPresent()) {
        Execution execution = query.begin(() -> table.open(query::mightRead));
        streams.put(
            target,
            new Stream(stage.get(), execution, target.encoder(plan.schema()), target.out()));
      } else {
        keeping = true;
      }
    }
  }

  private void pass(RecordStream input, Reservation memory) throws IOException {
    OrderedResults<Piece> pieces = input.evaluate(batch -> Query.unwrapping(() -> encode(batch)));
    while (keeping || !streams.isEmpty()) {
      Piece piece = pieces.next();
      if (piece == null) {
        return;
      }
      Iterator<RecordEncoder.Block> blocks = piece.blocks.iterator();
      for (Stream stream : streams.values()) {
        RecordEncoder.Block block = blocks.next();
        stream.document.append(block);
        stream.records += block.records();
      }
      if (keeping) {
        keep(piece, memory);
      }
    }
  }

  private void keep(Piece piece, Reservation memory) {
    kept.add(piece.batch);
    memory.add(piece.bytes);
    if (memory.isFull()) {
      keeping = false;
      kept.clear();
      memory.close();
    }
  }

  private Piece encode(Batch batch) throws IOException {
    List<RecordEncoder.Block> blocks = new ArrayList<>();
    for (Stream stream : streams.values()) {
      blocks.add(stream.encoder.encode(Query.copyOf(stream.stage.apply(batch, stream.execution))));
    }
    long bytes = 0;
    for (int i = 0; keeping && i < batch.size(); i++) {
      bytes += Sizes.ofRow(batch.row(i)) + Long.BYTES;
    }
    return new Piece(batch, bytes, blocks);
  }

  private RecordStream replay(Schema schema) {
    Iterator<Batch> rest = kept.iterator();
    return RecordStream.of(
        schema,
        () -> {
          Batch batch = rest.hasNext() ? rest.next() : null;
          return batch == null ? null : () -> Query.copyOf(batch);
        },
        () -> {});
  }

  private Written finish(Target target, Table table) throws IOException {
    Stream stream = streams.get(target);
    if (stream != null) {
      stream.document.finish();
      return new Written(stream.encoder, stream.records);
    }
    try (RecordStream result = target.query().open(table)) {
      RecordEncoder encoder = target.encoder(result.schema());
      return new Written(encoder, encoder.write(result, target.out()));
    }
  }
}
