package dev.runnel.processors.database;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.statement.SqlTemplate;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a statement for each FlowFile, in order, many to a transaction. */
public final class PutSQL implements BatchProcessor {
  private static final int MOST_TEXT_AT_ONCE = 4 << 20;

  static final Relationship SUCCESS = Relationship.of("success", "The statement is committed.");
  static final Relationship RETRY =
      Relationship.retry("retry", "The database could not take the statement for now.");

  static final Property<ConnectionPool> POOL =
      Property.service("JDBC Connection Pool", ConnectionPool.class).describedAs("The database.");

  static final Property<Optional<Expression>> STATEMENT =
      Property.expression("SQL Statement")
          .alsoNamed("putsql-sql-statement")
          .describedAs(
              "The statement, whose expressions are bound as parameters. When it is not set, the"
                  + " content is run. A ? takes its value from sql.args.N.type and sql.args.N.value.")
          .optional();

  static final Property<Boolean> FRAGMENTS =
      Property.flag("Support Fragmented Transactions")
          .describedAs(
              "Whether FlowFiles with one fragment.identifier wait until fragment.count have come,"
                  + " then run by fragment.index, all or none.")
          .withDefault("true");

  static final Property<Boolean> AUTO_COMMIT =
      Property.flag("Database Session AutoCommit")
          .alsoNamed("database-session-autocommit")
          .describedAs("Runs each statement by itself, outside a transaction, as VACUUM needs.")
          .withDefault("false");

  static final Property<Optional<Duration>> TIMEOUT =
      Property.period("Transaction Timeout")
          .describedAs(
              "How long fragments wait for the rest before they fail; 10 min when not set.")
          .optional();

  static final Property<Integer> BATCH_SIZE =
      Property.integer("Batch Size", 1)
          .describedAs("The most FlowFiles in a transaction. It never waits for so many.")
          .withDefault("1000");

  static final Property<Boolean> KEYS =
      Property.flag("Obtain Generated Keys")
          .describedAs("Whether to fetch each generated key, which costs a round trip a FlowFile.")
          .withDefault("false");

  static final Property<Boolean> ROLLBACK =
      Property.flag("Rollback On Failure")
          .alsoNamed("rollback-on-failure")
          .describedAs(
              "Whether a bad statement holds up the step, and is tried until it works, instead of"
                  + " going to failure.")
          .withDefault("false");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("PutSQL")
          .summary("Runs an SQL statement for each FlowFile.")
          .properties(POOL, STATEMENT, FRAGMENTS, AUTO_COMMIT, TIMEOUT, BATCH_SIZE, KEYS, ROLLBACK)
          .relationships(SUCCESS, RETRY, Relationship.FAILURE)
          .traits(Trait.EXTERNAL, Trait.KEEPS_CONTENT)
          .runsContentAsSqlUnless(STATEMENT)
          .writes("sql.generated.key", "The key that the database made, if it was asked for.")
          .writes("error.sql.state", "On failure, the database's SQLSTATE.")
          .example(
              """
              JDBC Connection Pool: db
              SQL Statement: INSERT INTO weather VALUES ('${city}', ${temperature})
              """)
          .buildBatching(PutSQL::new);

  private final Optional<SqlTemplate> template;
  private final Transactions transactions;
  private final boolean joinsFragments;
  private final Duration timeout;
  private final int batchSize;
  private final boolean holdsOnFailure;
  private volatile String lastThatWorked = "";

  private record Job(Item item, SqlCommand command) {}

  private PutSQL(Config config) {
    template = config.get(STATEMENT).map(sql -> SqlCommand.template(config, STATEMENT, sql));
    boolean autoCommit = config.get(AUTO_COMMIT);
    if (autoCommit && config.isSet(FRAGMENTS) && config.get(FRAGMENTS)) {
      throw new ConfigException(
          AUTO_COMMIT,
          "fragments need a transaction; turn this or \"" + FRAGMENTS.name() + "\" off");
    }
    joinsFragments = config.get(FRAGMENTS) && !autoCommit;
    timeout = config.get(TIMEOUT).orElse(Duration.ofMinutes(10));
    batchSize = config.get(BATCH_SIZE);
    holdsOnFailure = config.get(ROLLBACK);
    transactions = new Transactions(config.get(POOL), config.zone(), autoCommit, config.get(KEYS));
  }

  @Override
  public int batchSize() {
    return batchSize;
  }

  @Override
  public Optional<Group> groupOf(FlowFile flowFile) {
    return joinsFragments ? Fragments.groupOf(flowFile, timeout) : Optional.empty();
  }

  @Override
  public void process(List<? extends Item> batch) throws IOException {
    Optional<Group> group = groupOf(batch.getFirst().flowFile());
    if (group.isPresent()) {
      storeFragments(List.copyOf(batch), group.get());
      return;
    }
    List<Job> waiting = new ArrayList<>(batch.size());
    long waitingText = 0;
    for (Item item : batch) {
      Job job;
      try {
        job = job(item);
      } catch (BadDataException fault) {
        fail(List.of(item), fault);
        continue;
      }
      String sql = job.command().sql();
      boolean alone = transactions.autoCommit() || !Transactions.changesRowsOnly(sql);
      if (alone || waitingText > MOST_TEXT_AT_ONCE) {
        store(waiting, true);
        waiting.clear();
        waitingText = 0;
      }
      if (alone) {
        store(List.of(job), true);
      } else {
        waiting.add(job);
        waitingText += sql.length();
      }
    }
    store(waiting, true);
  }

  private Job job(Item item) throws IOException {
    return new Job(
        item,
        template.isPresent()
            ? SqlCommand.of(template.get(), item.flowFile())
            : SqlCommand.ofContent(item.flowFile()));
  }

  private void storeFragments(List<Item> members, Group group) throws IOException {
    List<Job> jobs = new ArrayList<>();
    try {
      for (Item member : Fragments.inOrder(members, group)) {
        jobs.add(job(member));
      }
    } catch (BadDataException fault) {
      fail(members, fault);
      return;
    }
    store(jobs, false);
  }

  /** Runs the jobs as one transaction. If that fails and they may be parted, it runs each half. */
  private void store(List<Job> jobs, boolean divisible) throws IOException {
    if (jobs.isEmpty()) {
      return;
    }
    boolean divides = divisible && jobs.size() > 1 && !holdsOnFailure;
    List<Optional<String>> keys;
    try {
      keys = transactions.run(jobs.stream().map(Job::command).toList());
    } catch (SQLException error) {
      if (SqlFaults.isOutage(error) || lostItsTable(jobs, error)) {
        throw SqlFaults.retry(error);
      } else if (divides) {
        storeHalves(jobs);
      } else {
        fail(itemsOf(jobs), SqlFaults.badData(error).orElseThrow(() -> SqlFaults.retry(error)));
      }
      return;
    } catch (BadDataException fault) {
      if (divides) {
        storeHalves(jobs);
      } else {
        fail(itemsOf(jobs), fault);
      }
      return;
    }
    lastThatWorked = jobs.getLast().command().sql();
    for (int i = 0; i < jobs.size(); i++) {
      Item item = jobs.get(i).item();
      Optional<String> key = keys.get(i);
      item.send(
          SUCCESS,
          key.isPresent()
              ? item.flowFile().withAttribute("sql.generated.key", key.get())
              : item.flowFile());
    }
  }

  private void storeHalves(List<Job> jobs) throws IOException {
    store(jobs.subList(0, jobs.size() / 2), true);
    store(jobs.subList(jobs.size() / 2, jobs.size()), true);
  }

  /** A statement that has worked is not at fault when its table goes, as in a migration. */
  private boolean lostItsTable(List<Job> jobs, SQLException error) {
    String proven = lastThatWorked;
    return SqlFaults.isMissingObject(error)
        && jobs.stream().allMatch(job -> job.command().sql().equals(proven));
  }

  private static List<Item> itemsOf(List<Job> jobs) {
    return jobs.stream().map(Job::item).toList();
  }

  private void fail(List<Item> items, BadDataException fault) throws IOException {
    if (holdsOnFailure) {
      throw new UnavailableException(
          "\"" + ROLLBACK.name() + "\" holds the data back: " + fault.getMessage(), fault);
    }
    for (Item item : items) {
      FlowFile failed =
          fault.getCause() instanceof SQLException error
              ? item.flowFile().withAttribute("error.sql.state", SqlFaults.state(error))
              : item.flowFile();
      item.reject(Relationship.FAILURE, failed, fault);
    }
  }
}
