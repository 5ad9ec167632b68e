package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.expression.Expression;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** The bodies of InvokeHTTP's requests: the content, perhaps in a form, perhaps compressed. */
final class RequestBody {
  private static final String FIELD_PREFIX = "post:form:";
  private static final String NEWLINE = "\r\n";

  private static final Property<Boolean> SENDS_CONTENT =
      Property.flag("Request Body Enabled")
          .alsoNamed("send-message-body", "Send Message Body")
          .describedAs("Sends the content as the body of a POST, PUT or PATCH.")
          .withDefault("true");

  private static final Property<Expression> TYPE =
      Property.expression("Request Content-Type")
          .alsoNamed("Content-Type")
          .describedAs("The content's media type; application/octet-stream if it is empty.")
          .withDefault("${mime.type}");

  private static final Property<Boolean> GZIP =
      Property.choice("Request Content-Encoding", option("DISABLED", false), option("GZIP", true))
          .alsoNamed("Content-Encoding")
          .describedAs("Compresses the body.")
          .withDefault("DISABLED");

  private static final Property<Boolean> CHUNKED =
      Property.flag("Request Chunked Transfer-Encoding Enabled")
          .alsoNamed("Use Chunked Encoding")
          .describedAs("Sends the body in chunks, with no Content-Length.")
          .withDefault("false");

  private static final Property<Optional<Expression>> CONTENT_FIELD =
      Property.expression("Request Multipart Form-Data Name")
          .alsoNamed("form-body-form-name", "FlowFile Form Data Name")
          .describedAs("Makes the body a multipart form, with the content in a field of this name.")
          .optional();

  private static final Property<Boolean> SENDS_FILENAME =
      Property.flag("Request Multipart Form-Data Filename Enabled")
          .alsoNamed("set-form-filename", "Set FlowFile Form Data File Name")
          .describedAs("Gives that field the FlowFile's filename.")
          .withDefault("true");

  private static final DynamicProperties<Expression> FIELDS =
      DynamicProperties.like(
              Property.expression(FIELD_PREFIX + "name")
                  .describedAs("A text field of the multipart form.")
                  .acceptingSecrets())
          .named(name -> name.startsWith(FIELD_PREFIX));

  static final List<Setting> PROPERTIES =
      List.of(SENDS_CONTENT, TYPE, GZIP, CHUNKED, CONTENT_FIELD, SENDS_FILENAME, FIELDS);

  private final boolean sendsContent;
  private final Expression type;
  private final boolean gzip;
  private final boolean chunked;
  private final Optional<Expression> contentField;
  private final boolean sendsFilename;
  private final Map<String, Expression> fields;

  RequestBody(Config config) {
    sendsContent = config.get(SENDS_CONTENT);
    type = config.get(TYPE);
    gzip = config.get(GZIP);
    chunked = config.get(CHUNKED);
    contentField = config.get(CONTENT_FIELD).filter(_ -> sendsContent);
    sendsFilename = config.get(SENDS_FILENAME);
    fields = config.get(FIELDS);
    if (sendsContent && contentField.isEmpty() && !fields.isEmpty()) {
      throw new ConfigException(
          config.names(FIELDS).getFirst(),
          "the form has no field for the content; set \""
              + CONTENT_FIELD.name()
              + "\", or set \""
              + SENDS_CONTENT.name()
              + "\" to false");
    }
  }

  /** Makes the body, and adds the headers that describe it. */
  Request.Body of(FlowFile input, Map<String, String> headers) throws IOException {
    Content content = Content.empty();
    if (contentField.isPresent() || !fields.isEmpty()) {
      String boundary = UUID.randomUUID().toString();
      headers.put(Headers.CONTENT_TYPE, "multipart/form-data; boundary=" + boundary);
      content = Content.write(out -> writeForm(input, "--" + boundary, out));
    } else if (sendsContent) {
      headers.put(Headers.CONTENT_TYPE, typeOf(input));
      content = input.content();
    }
    if (gzip) {
      headers.put(Headers.CONTENT_ENCODING, "gzip");
      content = zipped(content);
    }
    return new Request.Body(content, chunked);
  }

  private String typeOf(FlowFile input) {
    String typed = RequestHeaders.checked(Headers.CONTENT_TYPE, type.evaluate(input.attributes()));
    return typed.isEmpty() ? "application/octet-stream" : typed;
  }

  private void writeForm(FlowFile input, String delimiter, OutputStream out) throws IOException {
    StringBuilder text = new StringBuilder();
    fields.forEach(
        (name, value) ->
            text.append(startOfField(delimiter, name.substring(FIELD_PREFIX.length())))
                .append(NEWLINE + NEWLINE)
                .append(value.evaluate(input.attributes()))
                .append(NEWLINE));
    if (contentField.isPresent()) {
      text.append(startOfField(delimiter, contentField.get().evaluate(input.attributes())));
      String filename = input.attribute(Attributes.FILENAME);
      if (sendsFilename && filename != null) {
        text.append("; filename=").append(quoted(filename));
      }
      text.append(NEWLINE + "Content-Type: ").append(typeOf(input)).append(NEWLINE + NEWLINE);
    }
    out.write(text.toString().getBytes(UTF_8));
    if (contentField.isPresent()) {
      input.content().writeTo(out);
      out.write(NEWLINE.getBytes(UTF_8));
    }
    out.write((delimiter + "--" + NEWLINE).getBytes(UTF_8));
  }

  private static String startOfField(String delimiter, String name) {
    return delimiter + NEWLINE + "Content-Disposition: form-data; name=" + quoted(name);
  }

  /** As browsers do; and a backslash too, which some servers take to escape the closing quote. */
  private static String quoted(String name) {
    return '"'
        + name.replace("\"", "%22").replace("\\", "%5C").replace("\r", "%0D").replace("\n", "%0A")
        + '"';
  }

  private static Content zipped(Content content) throws IOException {
    return Content.write(
        out -> {
          // Closing frees the compressor, but would discard the content beneath.
          try (OutputStream zip = new GZIPOutputStream(new KeptOpen(out))) {
            content.writeTo(zip);
          }
        });
  }

  private static final class KeptOpen extends FilterOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void close() {}
  }
}
