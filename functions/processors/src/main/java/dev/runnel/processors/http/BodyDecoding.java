package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Undoes what the headers say was done to a body, so that the next step gets plain UTF-8. */
final class BodyDecoding {
  private static final int BUFFER = 1 << 13;

  /** Servers declare a character set for images and archives too, so the type must be text. */
  private static final Pattern TEXT_IN_CHARSET =
      Pattern.compile(
          "(?i)(?:text/[^;]*|application/(?:[^;]*[+-])?(?:json|ndjson|xml|javascript|csv|yaml))"
              + "\\s*;(?:.*;)?\\s*charset=\"?([a-z0-9][\\w.:-]*)");

  private static final Pattern XML_ENCODING =
      Pattern.compile("^(<\\?xml[^>]*?encoding\\s*=\\s*[\"'])[^\"'>]*");

  private BodyDecoding() {}

  /**
   * Decodes the body.
   *
   * @throws BadDataException if the body of a successful reply is not what its headers say
   */
  static Reply decode(Reply reply) throws IOException {
    try {
      return reply.body().size() == 0 ? reply : inUtf8(unzipped(reply));
    } catch (BadDataException fault) {
      if (reply.isSuccess()) {
        throw fault;
      }
      return reply; // The status matters more than the page that explains it.
    }
  }

  private static Reply unzipped(Reply reply) throws IOException {
    Map<String, String> headers = Headers.copyOf(reply.headers());
    String encoding = headers.remove(Headers.CONTENT_ENCODING);
    if (!"gzip".equalsIgnoreCase(encoding) && !"x-gzip".equalsIgnoreCase(encoding)) {
      return reply;
    }
    try (InputStream zipped = reply.body().open();
        InputStream in = new GZIPInputStream(zipped, BUFFER)) {
      return reply.withBody(Content.write(in::transferTo), headers);
    } catch (ZipException | EOFException e) {
      throw new BadDataException(
          "malformed-response",
          "the response is not the gzip that it claims to be;"
              + " add a property \"Accept-Encoding: identity\" to ask for none",
          e);
    }
  }

  private static Reply inUtf8(Reply reply) throws IOException {
    String type = reply.headers().getOrDefault(Headers.CONTENT_TYPE, "");
    String encoding = reply.headers().getOrDefault(Headers.CONTENT_ENCODING, "identity");
    Matcher declared = TEXT_IN_CHARSET.matcher(type);
    if (!encoding.equalsIgnoreCase("identity")
        || !declared.lookingAt()
        || !Charset.isSupported(declared.group(1))) {
      return reply;
    }
    Charset charset = meantBy(declared.group(1));
    if (charset.equals(UTF_8) || charset.equals(US_ASCII)) {
      return reply;
    }
    Map<String, String> headers = Headers.copyOf(reply.headers());
    headers.put(
        Headers.CONTENT_TYPE,
        type.substring(0, declared.start(1)) + UTF_8 + type.substring(declared.end(1)));
    try (Reader in = new InputStreamReader(reply.body().open(), charset.newDecoder())) {
      return reply.withBody(Content.write(out -> copy(in, out)), headers);
    } catch (CharacterCodingException e) {
      throw new BadDataException(
          "wrong-character-set",
          "the response is not the " + charset + " text that it claims to be; check the server",
          e);
    }
  }

  /** On the web, GB2312 is a label for its superset. */
  private static Charset meantBy(String label) {
    return Charset.forName(label.equalsIgnoreCase("GB2312") ? "GBK" : label);
  }

  private static void copy(Reader in, OutputStream bytes) throws IOException {
    Writer out = new OutputStreamWriter(bytes, UTF_8);
    char[] head = new char[BUFFER];
    String start = new String(head, 0, Math.max(0, in.read(head)));
    out.write(XML_ENCODING.matcher(start).replaceFirst("$1" + UTF_8));
    in.transferTo(out);
    out.flush();
  }
}
