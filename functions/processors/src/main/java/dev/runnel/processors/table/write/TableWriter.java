package dev.runnel.processors.table.write;

import dev.runnel.api.record.RecordContent;
import dev.runnel.processors.database.ConnectionPool;
import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.Catalog;
import dev.runnel.processors.table.catalog.Table;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Stores a FlowFile's records in a table: all of them, in one transaction, or none. */
public final class TableWriter {
  private final ConnectionPool pool;
  private final int timeoutSeconds;
  private final Catalog catalog = new Catalog();

  /** The time-out is for each statement; 0 is none. */
  public TableWriter(ConnectionPool pool, int timeoutSeconds) {
    this.pool = pool;
    this.timeoutSeconds = timeoutSeconds;
  }

  /** The records are opened a second time if the database refuses them. */
  public void write(RecordContent.Opener records, Destination destination, Changes changes)
      throws IOException {
    try (Connection connection = pool.borrow()) {
      Pass pass =
          new Pass(
              connection, catalog.describe(connection, destination.name()), destination, changes);
      // The pool rolls back what is not committed.
      connection.setAutoCommit(false);
      try {
        pass.run(records, LoadSender::send);
      } catch (SQLException e) {
        if (SqlFaults.badData(e).isEmpty()) {
          throw e;
        }
        // A bulk statement does not say which row it refused. Good data pays nothing for this.
        connection.rollback();
        pass.run(records, LoadSender::sendCarefully);
      }
      connection.commit();
    } catch (SQLException e) {
      catalog.forget(destination.name());
      throw SqlFaults.translate(e);
    } catch (BadDataException fault) {
      catalog.forget(destination.name());
      throw fault;
    }
  }

  @FunctionalInterface
  private interface Manner {
    void send(LoadSender sender, Load load) throws SQLException;
  }

  private record PlanKey(Operation operation, Schema schema) {}

  /** A trip through the records. */
  private final class Pass {
    private final Connection connection;
    private final Function<PlanKey, RowPlan> planner;
    private final Changes changes;
    private final boolean mayCopy;
    private final Map<PlanKey, RowPlan> plans = new ConcurrentHashMap<>();

    Pass(Connection connection, Table table, Destination destination, Changes changes)
        throws SQLException {
      this.connection = connection;
      this.planner = key -> destination.plan(table, key.schema(), key.operation());
      this.changes = changes;
      // COPY takes no time-out.
      this.mayCopy = table.copyable() && timeoutSeconds == 0 && PostgresCopy.isOffered(connection);
    }

    void run(RecordContent.Opener opener, Manner manner) throws IOException, SQLException {
      try (RecordStream records = opener.open();
          LoadSender sender = new LoadSender(connection, timeoutSeconds)) {
        OrderedResults<List<Load>> batches =
            records.evaluate(batch -> loads(records.schema(), batch));

        for (List<Load> loads = batches.next(); loads != null; loads = batches.next()) {
          for (Load load : loads) {
            manner.send(sender, load);
          }
        }
        sender.finish();
      }
    }

    private List<Load> loads(Schema schema, Batch batch) {
      List<Load> loads = new ArrayList<>();
      for (Changes.Run run : changes.in(schema, batch)) {
        if (run.records().size() > 0) {
          RowPlan plan = plans.computeIfAbsent(new PlanKey(run.operation(), run.schema()), planner);
          loads.add(Load.of(plan, run.records(), mayCopy));
        }
      }
      return loads;
    }
  }
}
