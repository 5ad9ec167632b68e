package dev.runnel.records.expression;

import dev.runnel.records.Suggestions;
import dev.runnel.records.expression.Syntax.Invocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every function, by name. */
final class Library {
  /** Which class compiles a function. */
  enum Group {
    CONDITION,
    TEXT,
    ENCODING,
    JSON,
    NUMBER,
    DATE,
    SUBJECT,
    MULTIPLE,
    /** Those that the {@link Compiler} makes itself. */
    SPECIAL
  }

  private record Entry(Signature signature, Group group) {}

  private static final Map<String, Entry> WITH_SUBJECT = new LinkedHashMap<>();
  private static final Map<String, Entry> WITHOUT_SUBJECT = new LinkedHashMap<>();

  static {
    add(WITH_SUBJECT, Group.TEXT, TextFunctions.SIGNATURES);
    add(WITH_SUBJECT, Group.CONDITION, Conditions.SIGNATURES);
    add(WITH_SUBJECT, Group.ENCODING, EncodingFunctions.SIGNATURES);
    add(WITH_SUBJECT, Group.JSON, JsonFunctions.SIGNATURES);
    add(WITH_SUBJECT, Group.NUMBER, NumberFunctions.SIGNATURES);
    add(WITH_SUBJECT, Group.DATE, DateFunctions.SIGNATURES);
    add(
        WITH_SUBJECT,
        Group.SPECIAL,
        Signature.all("join(separator)", "count()", "evaluateELString()"));
    add(WITHOUT_SUBJECT, Group.SUBJECT, Subjects.SIGNATURES);
    add(WITHOUT_SUBJECT, Group.MULTIPLE, MultipleValues.SIGNATURES);
    add(WITHOUT_SUBJECT, Group.SPECIAL, Signature.all("getStateValue(name)", "field(path)"));
  }

  private Library() {}

  private static void add(Map<String, Entry> entries, Group group, List<Signature> signatures) {
    for (Signature signature : signatures) {
      entries.put(signature.name(), new Entry(signature, group));
    }
  }

  /**
   * Checks that the function exists and is called as it should be.
   *
   * @throws IllegalArgumentException if not
   */
  static Group check(Invocation call) {
    boolean hasSubject = call.subject() != null;
    String name = call.name();
    Map<String, Entry> entries = hasSubject ? WITH_SUBJECT : WITHOUT_SUBJECT;
    Entry entry = entries.get(name);
    if (entry != null) {
      entry.signature().check(call.arguments().size(), call.start());
      return entry.group();
    }
    Entry misplaced = (hasSubject ? WITHOUT_SUBJECT : WITH_SUBJECT).get(name);
    if (misplaced == null) {
      throw Cursor.mistake(
          call.start(),
          "there is no function \"" + name + "\"; " + Suggestions.advice(name, entries.keySet()));
    }
    String advice = hasSubject ? " takes no subject; write ${" : " needs a subject; write ${name:";
    throw Cursor.mistake(call.start(), name + advice + misplaced.signature().text() + "}");
  }
}
