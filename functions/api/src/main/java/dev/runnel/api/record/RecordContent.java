package dev.runnel.api.record;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.api.content.ForwardingContent;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Records that are not written yet. The engine writes them as they are sent, unless the next step
 * streams records and can take them as they are.
 */
public final class RecordContent implements ForwardingContent {
  public static final String RECORD_COUNT = "record.count";

  /** Opens the same records each time that it is called. */
  @FunctionalInterface
  public interface Opener {
    RecordStream open() throws IOException;
  }

  private record Written(Content content, long records) {}

  private final Opener opener;
  private final RecordEncoder encoder;
  private @Nullable RecordStream unread;
  private @Nullable Written written;

  private RecordContent(Opener opener, RecordStream opened, RecordEncoder encoder) {
    this.opener = opener;
    this.unread = opened;
    this.encoder = encoder;
  }

  /**
   * The FlowFile with the records as its content, and their {@code record.count} and {@code
   * mime.type}. Send it during the same call, or read its size to have it written.
   */
  public static FlowFile replace(FlowFile flowFile, Opener records, RecordWriter writer)
      throws IOException {
    RecordStream opened = records.open();
    try {
      RecordContent content =
          new RecordContent(
              records, opened, writer.encoder(opened.schema(), flowFile.attributes()));
      return new FlowFile(
          flowFile.attributes().toBuilder()
              .putAll(content.encoder.attributes())
              .putDeferred(RECORD_COUNT, content::countAsText)
              .build(),
          content);
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  public RecordEncoder encoder() {
    return encoder;
  }

  public boolean isWritten() {
    return written != null;
  }

  /** The records as they would be handed to the encoder. */
  public RecordStream records() throws IOException {
    RecordStream first = unread;
    unread = null;
    return first != null ? first : opener.open();
  }

  /** The number of records, for which they are written. */
  public long count() throws IOException {
    return write().records();
  }

  @Override
  public Content target() throws IOException {
    return write().content();
  }

  /**
   * Encodes the records straight into the stream, keeping nothing. A fault leaves a part written.
   */
  public void streamTo(OutputStream out) throws IOException {
    try (RecordStream records = records()) {
      encoder.write(records, out);
    }
  }

  /** Closes the input if nothing has read it. */
  public void release() throws IOException {
    if (unread != null) {
      records().close();
    }
  }

  private Written write() throws IOException {
    if (written == null) {
      try (RecordStream records = records();
          ContentBuilder builder = new ContentBuilder()) {
        long count = encoder.write(records, builder);
        written = new Written(builder.build(), count);
      }
    }
    return written;
  }

  private String countAsText() {
    try {
      return Long.toString(count());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
