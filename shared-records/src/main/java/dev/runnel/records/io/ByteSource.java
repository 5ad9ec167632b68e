package dev.runnel.records.io;

import java.io.IOException;
import java.io.InputStream;

/** Bytes that can be read more than once, as inferring a schema needs. */
public interface ByteSource {
  InputStream open() throws IOException;

  long size() throws IOException;
}
