package dev.runnel.app.http;

import static java.util.Objects.requireNonNull;

import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.engine.run.Ending;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.vertx.http.HttpServer;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts Quarkus around a running flow. */
@Singleton
public final class FlowServer implements QuarkusApplication {
  private record Job(
      Endpoint endpoint, String host, Supplier<Ending> run, CompletableFuture<Ending> ending) {}

  // The flow is loaded before the container starts, so it cannot be injected.
  private static final AtomicReference<@Nullable Job> JOB = new AtomicReference<>();

  private final HttpServer server;

  FlowServer(HttpServer server) {
    this.server = server;
  }

  /** Serves the endpoint for as long as {@code run} takes. */
  public static Ending serve(Endpoint endpoint, String host, int port, Supplier<Ending> run) {
    System.setProperty("quarkus.http.host", host);
    System.setProperty("quarkus.http.port", Integer.toString(port));
    Job job = new Job(endpoint, host, run, new CompletableFuture<>());
    JOB.set(job);
    AtomicReference<String> fault = new AtomicReference<>("it did not start");
    Quarkus.run(
        FlowServer.class,
        (_, cause) -> Optional.ofNullable(cause).map(FlowServer::rootCause).ifPresent(fault::set));
    if (!job.ending().isDone()) {
      throw new InvalidFlowException(
          "runnel: cannot serve "
              + host
              + ":"
              + port
              + ": "
              + fault.get()
              + "; pass another --port or --host");
    }
    return job.ending().join();
  }

  private static String rootCause(Throwable fault) {
    return fault.getCause() == null ? Causes.describe(fault) : rootCause(fault.getCause());
  }

  static void route(@Observes Router router) {
    router.route("/health").handler(context -> context.response().setStatusCode(204).end());
    router
        .route()
        .handler(context -> requireNonNull(JOB.get()).endpoint().handle(context.request()));
  }

  @Override
  public int run(String... args) {
    Job job = requireNonNull(JOB.get());
    job.endpoint().log().info("listening on http://" + job.host() + ":" + server.getPort() + "/");
    job.ending().complete(job.run().get());
    job.endpoint().awaitAnswers();
    return 0;
  }
}
