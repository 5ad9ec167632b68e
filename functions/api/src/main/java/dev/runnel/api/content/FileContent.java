package dev.runnel.api.content;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Someone else's file, up to the size that it had when it was taken. */
record FileContent(Path file, long size) implements Content {
  @Override
  public InputStream open() throws IOException {
    FileChannel channel = FileChannel.open(file);
    return new ChannelStream(channel, size, channel);
  }
}
