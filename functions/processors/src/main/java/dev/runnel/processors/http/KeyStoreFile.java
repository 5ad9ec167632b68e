package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** A file of keys or certificates. */
final class KeyStoreFile {
  enum Format {
    PKCS12,
    JKS,
    PEM
  }

  @FunctionalInterface
  private interface PemReader {
    void fill(KeyStore store, String pem) throws GeneralSecurityException;
  }

  private final Path path;
  private final Format format;
  private final Optional<String> password;

  KeyStoreFile(Path path, Format format, Optional<String> password) {
    this.path = path;
    this.format = format;
    this.password = password;
  }

  KeyStore loadTrusted() throws SSLException {
    return load(
        (store, pem) -> {
          for (Certificate certificate : certificates(pem)) {
            store.setCertificateEntry("trusted-" + store.size(), certificate);
          }
        });
  }

  KeyStore loadKeys(String keyPassword) throws SSLException {
    return load(
        (store, pem) -> {
          List<byte[]> keys = blocks(pem, "PRIVATE KEY");
          List<Certificate> chain = certificates(pem);
          if (keys.isEmpty() || chain.isEmpty()) {
            throw new KeyStoreException("it needs a certificate and an unencrypted PKCS #8 key");
          }
          PrivateKey key =
              KeyFactory.getInstance(chain.getFirst().getPublicKey().getAlgorithm())
                  .generatePrivate(new PKCS8EncodedKeySpec(keys.getFirst()));
          store.setKeyEntry(
              "key", key, keyPassword.toCharArray(), chain.toArray(Certificate[]::new));
        });
  }

  private KeyStore load(PemReader pem) throws SSLException {
    try (InputStream in = Files.newInputStream(path)) {
      KeyStore store = KeyStore.getInstance(format == Format.JKS ? "JKS" : "PKCS12");
      if (format == Format.PEM) {
        store.load(null, null);
        pem.fill(store, new String(in.readAllBytes(), ISO_8859_1));
      } else {
        store.load(in, password.map(String::toCharArray).orElse(null));
      }
      if (store.size() == 0) {
        throw new KeyStoreException("it is empty, or needs a password");
      }
      return store;
    } catch (NoSuchFileException e) {
      throw new SSLException("there is no file " + path, e);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new SSLException(path + " cannot be read as " + format + ": " + e.getMessage(), e);
    }
  }

  private static List<Certificate> certificates(String pem) throws GeneralSecurityException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    List<Certificate> all = new ArrayList<>();
    for (byte[] block : blocks(pem, "CERTIFICATE")) {
      all.add(factory.generateCertificate(new ByteArrayInputStream(block)));
    }
    return all;
  }

  private static List<byte[]> blocks(String pem, String label) {
    return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
        .matcher(pem)
        .results()
        .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
        .toList();
  }
}
