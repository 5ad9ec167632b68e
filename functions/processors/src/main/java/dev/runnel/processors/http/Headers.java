package dev.runnel.processors.http;

import java.util.Map;
import java.util.TreeMap;

/** Header fields are maps whose names ignore letter case. */
final class Headers {
  static final String ACCEPT = "Accept";
  static final String ACCEPT_ENCODING = "Accept-Encoding";
  static final String AUTHORIZATION = "Authorization";
  static final String CONTENT_ENCODING = "Content-Encoding";
  static final String CONTENT_LENGTH = "Content-Length";
  static final String CONTENT_TYPE = "Content-Type";
  static final String DATE = "Date";
  static final String USER_AGENT = "User-Agent";

  private Headers() {}

  static Map<String, String> empty() {
    return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  }

  static Map<String, String> copyOf(Map<String, String> headers) {
    Map<String, String> copy = empty();
    copy.putAll(headers);
    return copy;
  }
}
