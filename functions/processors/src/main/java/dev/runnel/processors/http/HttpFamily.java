package dev.runnel.processors.http;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that speak HTTP, and their services. */
public final class HttpFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(
        InvokeHttp.SPEC, SslContextService.SPEC, ProxyConfiguration.SPEC, AccessTokenProvider.SPEC);
  }
}
