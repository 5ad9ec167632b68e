package dev.runnel.processors.text;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that work on text. */
public final class TextFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(ReplaceText.SPEC);
  }
}
