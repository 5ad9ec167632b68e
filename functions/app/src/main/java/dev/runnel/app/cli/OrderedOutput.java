package dev.runnel.app.cli;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.engine.Causes;
import dev.runnel.engine.run.Caller;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the outputs of several inputs in input order. Those that come early wait, on disk if
 * large.
 */
final class OrderedOutput {
  private static final int MOST_OPEN = 20_000;
  private static final long MOST_WAITING_BYTES = 16 << 20;

  private final OutputStream out;
  private final Optional<OutputFile> asFile;
  private final Consumer<String> onFailure;
  private final Deque<Turn> open = new ArrayDeque<>();
  private long waitingBytes;
  private boolean feederWaits;

  OrderedOutput(OutputStream out, Optional<OutputFile> asFile, Consumer<String> onFailure) {
    this.asFile = asFile;
    this.out = out;
    this.onFailure = onFailure;
  }

  /**
   * The caller for the next input, once few enough are waiting behind a slow one. Line 0 is a whole
   * file.
   */
  synchronized Caller next(String file, long line) throws InterruptedException {
    while (open.size() >= MOST_OPEN || waitingBytes > MOST_WAITING_BYTES) {
      feederWaits = true;
      wait();
    }
    open.add(new Turn(file, line));
    return open.getLast();
  }

  synchronized void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      failed(e);
    }
  }

  private void failed(IOException e) {
    onFailure.accept("cannot write the output: " + Causes.describe(e));
  }

  private void advance() throws IOException {
    while (!open.isEmpty() && open.getFirst().finished) {
      open.removeFirst();
      if (!open.isEmpty()) {
        open.getFirst().lead();
      }
    }
    if (feederWaits) {
      feederWaits = false;
      notifyAll();
    }
  }

  private final class Turn implements Caller {
    private final String file;
    private final long line;
    private boolean leading = open.isEmpty();
    private boolean finished;
    private @Nullable ContentBuilder early;
    private long earlyBytes;

    Turn(String file, long line) {
      this.file = file;
      this.line = line;
    }

    @Override
    public boolean isLine() {
      return line != 0;
    }

    @Override
    public Optional<String> origin() {
      return Optional.of(isLine() ? file + ":" + line : file);
    }

    @Override
    public void output(FlowFile flowFile) throws IOException {
      synchronized (OrderedOutput.this) {
        if (leading) {
          flowFile.content().writeTo(out);
          return;
        }
        early = Objects.requireNonNullElseGet(early, ContentBuilder::new);
        flowFile.content().writeTo(early);
        earlyBytes += flowFile.content().size();
        waitingBytes += flowFile.content().size();
      }
    }

    @Override
    public boolean tryOutput(Content.Producer producer) {
      synchronized (OrderedOutput.this) {
        // For a line, the system calls would cost more than the copy that they save.
        if (!leading || isLine() || asFile.isEmpty()) {
          return false;
        }
        try {
          out.flush();
          return asFile.get().append(producer, OrderedOutput.this::failed);
        } catch (IOException _) {
          // The usual route meets the fault again, and can tell the input's from the output's.
          return false;
        }
      }
    }

    void lead() throws IOException {
      leading = true;
      waitingBytes -= earlyBytes;
      if (early != null) {
        early.build().writeTo(out);
        early = null;
      }
    }

    @Override
    public void finished(Result result) {
      synchronized (OrderedOutput.this) {
        finished = true;
        try {
          advance();
        } catch (IOException e) {
          failed(e);
        }
      }
    }
  }
}
