package dev.runnel.app.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import java.io.IOException;
import java.util.UUID;

/** A {@code multipart/mixed} body in the making. */
final class Multipart {
  // Unguessable, so that no content can end its part early.
  private final String boundary = UUID.randomUUID().toString();
  private final ContentBuilder body = new ContentBuilder();

  void add(String type, Content content) throws IOException {
    write("--" + boundary + "\r\nContent-Type: " + type + "\r\n\r\n");
    content.writeTo(body);
    write("\r\n");
  }

  Content finish() throws IOException {
    write("--" + boundary + "--\r\n");
    return body.build();
  }

  String contentType() {
    return "multipart/mixed; boundary=" + boundary;
  }

  private void write(String text) throws IOException {
    body.write(text.getBytes(US_ASCII));
  }
}
