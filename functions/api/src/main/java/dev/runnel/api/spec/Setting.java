package dev.runnel.api.spec;

/** Something that a spec lets the user configure. */
public sealed interface Setting permits Property, DynamicProperties {
  /** How a setting relates to secrets. */
  enum Secrecy {
    /** Its value may end up in data, so a step takes no secret in it. */
    NONE,
    /** It may hold secret parameters, which the step keeps out of attributes and content. */
    ACCEPTS_SECRETS,
    /** Its whole value is a secret. */
    SENSITIVE
  }

  String description();

  /** What to type. */
  String form();

  Secrecy secrecy();
}
