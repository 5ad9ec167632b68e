package dev.runnel.app;

import dev.runnel.app.cli.RunnelCommand;
import dev.runnel.app.cli.Shutdown;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * The entry point. Commands run before Quarkus does, so that only serving HTTP pays for its start.
 */
@QuarkusMain
public final class Main {

  public static void main(String[] args) {
    // Some libraries change letter case and format numbers by the default locale.
    Locale.setDefault(Locale.US);
    System.setProperty("java.util.logging.manager", "org.jboss.logmanager.LogManager");
    // Libraries' messages have not been cleared of secrets; what matters in them reaches us as
    // exceptions.
    Logger.getLogger("").setLevel(Level.OFF);
    // The default is one fewer, which on two cores turns parallel sorting off.
    System.setProperty(
        "java.util.concurrent.ForkJoinPool.common.parallelism",
        Integer.toString(Runtime.getRuntime().availableProcessors()));
    Shutdown.exit(RunnelCommand.execute(args));
  }
}
