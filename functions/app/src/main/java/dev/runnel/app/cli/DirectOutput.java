package dev.runnel.app.cli;

import dev.runnel.api.FlowFile;
import dev.runnel.engine.run.Caller;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The output of data that has no caller. Each piece is flushed before its source is acknowledged.
 */
final class DirectOutput implements Caller {
  private final OutputStream out;

  DirectOutput(OutputStream out) {
    this.out = out;
  }

  @Override
  public synchronized void output(FlowFile flowFile) throws IOException {
    flowFile.content().writeTo(out);
    out.flush();
  }

  @Override
  public void finished(Result result) {}
}
