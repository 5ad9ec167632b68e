package dev.runnel.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource({
    "http://h/?city=x&key=abc, http://h/?city=x&key=****",
    "http://h/?X-Amz-Signature=abc&page_token=2, http://h/?X-Amz-Signature=****&page_token=2",
    "jdbc:mysql://me:abc@h/db?password=abc, jdbc:mysql://me:****@h/db?password=****",
    "a known/value or known%2Fvalue, a **** or ****"
  })
  void masksCredentialsAndLeavesTheRest(String text, String shown) {
    Secrets secrets = new Secrets();
    secrets.add("known/value");

    assertThat(secrets.redact(text)).isEqualTo(shown);
  }
}
