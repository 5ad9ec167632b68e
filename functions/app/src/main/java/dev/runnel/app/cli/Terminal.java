package dev.runnel.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The standard streams, in UTF-8 whatever the host's locale. */
record Terminal(OutputStream data, PrintStream out, PrintStream err) {
  static Terminal standard() {
    OutputStream data = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    return new Terminal(
        data,
        new PrintStream(data, true, UTF_8),
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), true, UTF_8));
  }
}
