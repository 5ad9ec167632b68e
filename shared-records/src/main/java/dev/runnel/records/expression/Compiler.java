package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Library.Group;
import dev.runnel.records.expression.Syntax.Braces;
import dev.runnel.records.expression.Syntax.Constant;
import dev.runnel.records.expression.Syntax.Invocation;
import dev.runnel.records.expression.Syntax.Template;
import dev.runnel.records.expression.Syntax.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns syntax into closures, and notes what they read. */
final class Compiler {
  private static final String PARAMETER_PREFIX = "RUNNEL_PARAM_";
  private static final Node MISSING = new Node.Fixed(null);

  /** Where the text comes from, which decides what it may read. */
  enum Origin {
    PROPERTY,
    RECORD_PROPERTY,
    /** The subject of {@code evaluateELString}, which reads variables and nothing else. */
    DATA
  }

  /** A chain of calls so far. While {@code values} is set, the node gives a result for each. */
  private record Chain(Node node, @Nullable MultipleValues values, Group last) {}

  private final Surroundings surroundings;
  private final Origin origin;
  private final Set<String> variableNames = new LinkedHashSet<>();
  private final Set<String> fieldPaths = new LinkedHashSet<>();
  private boolean readsAnyVariable;
  private boolean orderSensitive;

  Compiler(Surroundings surroundings, Origin origin) {
    this.surroundings = surroundings;
    this.origin = origin;
  }

  Optional<Set<String>> variableNames() {
    return readsAnyVariable
        ? Optional.empty()
        : Optional.of(Collections.unmodifiableSet(variableNames));
  }

  Set<String> fieldPaths() {
    return Collections.unmodifiableSet(fieldPaths);
  }

  boolean isOrderSensitive() {
    return orderSensitive;
  }

  Node compile(Syntax syntax) {
    return switch (syntax) {
      case Constant constant -> new Node.Fixed(constant.value());
      case Braces braces -> compile(braces.body());
      case Template template -> concatenation(template.pieces());
      case Variable variable -> variable(compile(variable.name()));
      case Invocation invocation -> finished(invocation);
    };
  }

  private Node concatenation(List<Syntax> syntax) {
    Node[] pieces = compileAll(syntax).toArray(new Node[0]);
    if (pieces.length == 1) {
      return pieces[0]::textOrEmpty;
    }
    return variables -> {
      String[] texts = new String[pieces.length];
      long length = 0;
      for (int i = 0; i < pieces.length; i++) {
        texts[i] = pieces[i].textOrEmpty(variables);
        length += texts[i].length();
        if (origin == Origin.DATA) {
          Limits.checkLength(length);
        }
      }
      return String.join("", texts);
    };
  }

  private List<Node> compileAll(List<Syntax> syntax) {
    List<Node> nodes = new ArrayList<>(syntax.size());
    for (Syntax each : syntax) {
      nodes.add(compile(each));
    }
    return nodes;
  }

  /** Only a name that the flow's author typed may reach the environment. */
  private Node variable(Node name) {
    if (!(name instanceof Node.Fixed(String typed))) {
      readsAnyVariable = true;
      return variables -> variables.get(name.textOrEmpty(variables));
    }
    String key = origin == Origin.DATA ? typed : typed.intern();
    variableNames.add(key);
    String fallback = origin == Origin.DATA || isParameter(key) ? null : System.getenv(key);
    return variables -> {
      Object value = variables.value(key);
      return value != null ? value : fallback;
    };
  }

  private static boolean isParameter(String name) {
    return name.regionMatches(true, 0, PARAMETER_PREFIX, 0, PARAMETER_PREFIX.length());
  }

  private Node finished(Invocation last) {
    Chain chain = chain(last);
    if (chain.values() == null) {
      return chain.node();
    }
    if (chain.last() != Group.CONDITION) {
      throw Cursor.mistake(
          last.start(),
          last.name()
              + " gives several values; end with join(','), count(), or a test such as equals('x')");
    }
    return chain.values().test(chain.node());
  }

  private Chain chain(Invocation invocation) {
    Chain before =
        switch (invocation.subject()) {
          case null -> new Chain(MISSING, null, Group.SUBJECT);
          case Invocation earlier -> chain(earlier);
          case Syntax subject -> new Chain(compile(subject), null, Group.SUBJECT);
        };
    Group group = Library.check(invocation);
    Call call =
        new Call(
            invocation.name(), before.node(), compileAll(invocation.arguments()), surroundings);
    orderSensitive |= call.name().equals("nextInt");
    try {
      return extended(before.values(), call, group);
    } catch (BadDataException e) {
      throw Cursor.mistake(invocation.start(), e.getMessage());
    }
  }

  private Chain extended(@Nullable MultipleValues values, Call call, Group group) {
    if (group == Group.MULTIPLE) {
      noteNames(call);
      return new Chain(MultipleValues.CURRENT, new MultipleValues(call), group);
    }
    if (values != null && call.name().equals("join")) {
      return new Chain(values.join(call.subject(), call.argument(0)), null, group);
    }
    if (values != null && call.name().equals("count")) {
      return new Chain(values.count(call.subject()), null, group);
    }
    Node node =
        switch (group) {
          case CONDITION -> Conditions.compile(call);
          case TEXT -> TextFunctions.compile(call);
          case ENCODING -> EncodingFunctions.compile(call);
          case JSON -> JsonFunctions.compile(call);
          case NUMBER -> NumberFunctions.compile(call);
          case DATE -> DateFunctions.compile(call);
          case SUBJECT -> Subjects.compile(call);
          case MULTIPLE, SPECIAL -> special(call);
        };
    return new Chain(node, values, group);
  }

  private void noteNames(Call call) {
    if (call.name().contains("Attribute")) {
      for (Node argument : call.arguments()) {
        if (argument instanceof Node.Fixed(String name) && !call.name().contains("Matching")) {
          variableNames.add(name);
        } else {
          readsAnyVariable = true;
        }
      }
    }
  }

  private Node special(Call call) {
    Node subject = call.subject();
    return switch (call.name()) {
      case "join" -> subject::textOrEmpty;
      case "count" -> variables -> MultipleValues.weight(subject.evaluate(variables));
      case "getStateValue" -> state(call.argument(0));
      case "field" -> field(call);
      case "evaluateELString" -> {
        readsAnyVariable = true;
        yield Reevaluation.compile(call);
      }
      default -> throw call.unknown();
    };
  }

  private Node state(Node name) {
    if (name instanceof Node.Fixed(String typed)) {
      variableNames.add(Expression.STATE_PREFIX + typed);
    } else {
      readsAnyVariable = true;
    }
    return variables -> variables.get(Expression.STATE_PREFIX + name.textOrEmpty(variables));
  }

  private Node field(Call call) {
    if (origin != Origin.RECORD_PROPERTY) {
      throw new BadDataException(
          "bad-argument", "field reads a record, and there is none here; use it in UpdateRecord");
    }
    if (!(call.argument(0) instanceof Node.Fixed(String path))) {
      throw call.badArgument(0, "must be a record path in quotes; write field('/price')");
    }
    fieldPaths.add(path);
    return variables -> variables.field(path);
  }
}
