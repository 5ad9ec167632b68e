package dev.runnel.processors.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** Whatever order writing, rotating, polling and restarting come in, each line arrives once. */
class RotationTest {
  enum Event {
    WRITE,
    WRITE_HALF,
    ROTATE,
    TRUNCATE,
    POLL,
    RESTART
  }

  @Property(seed = "7", tries = 400)
  void everyLineArrivesOnceWholeAndInOrder(
      @ForAll @Size(max = 30) List<Event> events,
      @ForAll boolean byCopy,
      @ForAll boolean withHeaders)
      throws IOException {
    Sandbox files = new Sandbox(Files.createTempDirectory("rotation"));
    try (StepTester step = files.step(TailFile.SPEC, "File to Tail: DIR/app.log")) {
      Application application = new Application(files, withHeaders ? "header\n" : "");
      List<FlowFile> sent = new ArrayList<>(step.poll().all("success"));
      for (Event event : events) {
        switch (event) {
          case WRITE -> application.finishLine();
          case WRITE_HALF -> application.startLine();
          case ROTATE -> application.rotate(byCopy);
          case TRUNCATE -> application.truncate();
          case POLL -> sent.addAll(step.poll().all("success"));
          case RESTART -> step.close();
        }
      }
      application.finishLine();
      sent.addAll(step.poll().all("success"));

      StringBuilder received = new StringBuilder();
      for (FlowFile flowFile : sent) {
        received.append(flowFile.content().text());
      }
      assertThat(received.toString().replace("header\n", ""))
          .isEqualTo(application.written.toString());
      assertThat(sent)
          .extracting(flowFile -> flowFile.attribute("filename"))
          .doesNotHaveDuplicates();
    } finally {
      for (String name : files.names()) {
        Files.delete(files.path(name));
      }
      Files.delete(files.root);
    }
  }

  /** A program that logs numbered lines, and the tool that rotates its log. */
  private static final class Application {
    private final Sandbox files;
    private final String header;
    private final StringBuilder written = new StringBuilder();
    private int rolled;
    private boolean midLine;
    private boolean copied;

    Application(Sandbox files, String header) throws IOException {
      this.files = files;
      this.header = header;
      files.append("app.log", header);
    }

    void startLine() throws IOException {
      if (!midLine) {
        write("行" + written.length());
        midLine = true;
      }
    }

    void finishLine() throws IOException {
      startLine();
      write(" end" + written.length() + "\n");
      midLine = false;
    }

    private void write(String text) throws IOException {
      truncate();
      written.append(text);
      files.append("app.log", text);
    }

    /** Only copy-and-truncate, which the program knows nothing of, can come in mid-line. */
    void rotate(boolean byCopy) throws IOException {
      truncate();
      if (midLine && !(byCopy && header.isEmpty())) {
        finishLine();
      }
      shift();
      if (byCopy) {
        files.copy("app.log", "app.log.1");
        copied = true;
      } else {
        files.rename("app.log", "app.log.1");
        files.append("app.log", header);
      }
    }

    void truncate() throws IOException {
      if (copied) {
        files.write("app.log", header);
        copied = false;
      }
    }

    private void shift() throws IOException {
      for (int i = rolled++; i > 0; i--) {
        files.rename("app.log." + i, "app.log." + (i + 1));
      }
    }
  }
}
