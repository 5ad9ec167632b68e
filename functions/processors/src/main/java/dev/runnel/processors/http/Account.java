package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A user name and its password. */
record Account(String user, String password) {
  /** As the Basic scheme spells them. */
  String encoded() {
    return Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return user;
  }
}
