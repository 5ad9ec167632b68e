package dev.runnel.api.content;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Content that stands for other content, which it may work out only when asked. */
public interface ForwardingContent extends Content {
  Content target() throws IOException;

  @Override
  default InputStream open() throws IOException {
    return target().open();
  }

  @Override
  default long size() throws IOException {
    return target().size();
  }

  @Override
  default byte[] bytes() throws IOException {
    return target().bytes();
  }

  @Override
  default void writeTo(OutputStream out) throws IOException {
    target().writeTo(out);
  }
}
