package dev.runnel.records.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import java.net.URLEncoder;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** The functions that escape, encode and hash text. */
final class EncodingFunctions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "escapeJson()",
          "escapeXml()",
          "escapeCsv()",
          "escapeHtml3()",
          "escapeHtml4()",
          "unescapeJson()",
          "unescapeXml()",
          "unescapeCsv()",
          "unescapeHtml3()",
          "unescapeHtml4()",
          "urlEncode()",
          "urlDecode()",
          "base64Encode()",
          "base64Decode()",
          "UUID3(namespace)",
          "UUID5(namespace)",
          "hash(algorithm)");

  private EncodingFunctions() {}

  static Node compile(Call call) {
    return switch (call.name()) {
      case "escapeJson" -> call.mapText("", StringEscapeUtils::escapeJson);
      case "escapeXml" -> call.mapText("", StringEscapeUtils::escapeXml10);
      case "escapeCsv" -> call.mapText("", StringEscapeUtils::escapeCsv);
      case "escapeHtml3" -> call.mapText("", StringEscapeUtils::escapeHtml3);
      case "escapeHtml4" -> call.mapText("", StringEscapeUtils::escapeHtml4);
      case "unescapeJson" -> unescape(call, StringEscapeUtils::unescapeJson);
      case "unescapeXml" -> unescape(call, StringEscapeUtils::unescapeXml);
      case "unescapeCsv" -> unescape(call, StringEscapeUtils::unescapeCsv);
      case "unescapeHtml3" -> unescape(call, StringEscapeUtils::unescapeHtml3);
      case "unescapeHtml4" -> unescape(call, StringEscapeUtils::unescapeHtml4);
      case "urlEncode" -> call.mapText(null, text -> URLEncoder.encode(text, UTF_8));
      case "urlDecode" -> call.mapText(null, Encodings::urlDecode);
      case "base64Encode" -> call.mapText(null, Encodings::base64Encode);
      case "base64Decode" -> call.mapText(null, Encodings::base64Decode);
      case "UUID3" -> uuid(call, Encodings::uuid3);
      case "UUID5" -> uuid(call, Encodings::uuid5);
      case "hash" -> {
        Argument<String> algorithm = call.prepared(0, Encodings::algorithm);
        yield call.onText(
            null, (text, variables) -> Encodings.hash(text, algorithm.get(variables)));
      }
      default -> throw call.unknown();
    };
  }

  private static Node unescape(Call call, UnaryOperator<String> work) {
    return call.mapText(
        "",
        text -> {
          try {
            return work.apply(text);
          } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadDataException(
                "not-decodable",
                call.name()
                    + " found a broken escape in "
                    + BadDataException.quote(text)
                    + "; correct the value",
                e);
          }
        });
  }

  private static Node uuid(Call call, BiFunction<String, @Nullable UUID, String> work) {
    Node given = call.argument(0);
    Argument<UUID> namespace = call.prepared(0, Encodings::namespace);
    return call.onText(
        null,
        (text, variables) ->
            work.apply(text, given.evaluate(variables) == null ? null : namespace.get(variables)));
  }
}
