package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions on numbers. What is not a number gives a missing value. */
final class NumberFunctions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "toNumber()",
          "toDecimal()",
          "plus(number)",
          "minus(number)",
          "multiply(number)",
          "divide(number)",
          "mod(number)",
          "toRadix(radix, width?)",
          "fromRadix(radix)",
          "math(method, number?)");

  private NumberFunctions() {}

  static Node compile(Call call) {
    return switch (call.name()) {
      case "toNumber" -> convert(call.subject(), Numbers::toWhole);
      case "toDecimal" -> convert(call.subject(), Numbers::toDecimal);
      case "plus" -> arithmetic(call, Arithmetic.PLUS);
      case "minus" -> arithmetic(call, Arithmetic.MINUS);
      case "multiply" -> arithmetic(call, Arithmetic.MULTIPLY);
      case "divide" -> arithmetic(call, Arithmetic.DIVIDE);
      case "mod" -> arithmetic(call, Arithmetic.MOD);
      case "toRadix" -> toRadix(call);
      case "fromRadix" -> fromRadix(call);
      case "math" -> MathMethods.compile(call);
      default -> throw call.unknown();
    };
  }

  private static Node convert(Node subject, UnaryOperator<Number> conversion) {
    return variables -> {
      Number number = subject.number(variables);
      return number == null ? null : conversion.apply(number);
    };
  }

  private static Node arithmetic(Call call, Arithmetic operation) {
    Node subject = call.subject();
    Node argument = call.argument(0);
    return variables -> {
      Number left = subject.number(variables);
      Number right = left == null ? null : argument.number(variables);
      return left == null || right == null ? null : operation.apply(left, right);
    };
  }

  private static Argument<Integer> radix(Call call) {
    return call.prepared(
        0,
        text -> {
          if (Numbers.parse(text) instanceof Long radix
              && radix >= Character.MIN_RADIX
              && radix <= Character.MAX_RADIX) {
            return radix.intValue();
          }
          throw new IllegalArgumentException(
              BadDataException.quote(text) + " is not a radix; use a whole number from 2 to 36");
        });
  }

  private static Node toRadix(Call call) {
    Argument<Integer> radix = radix(call);
    Node width = call.argumentOr(1, 0L);
    return variables -> {
      Number number = call.subject().number(variables);
      if (number == null) {
        return null;
      }
      BigInteger whole = Numbers.toBigInteger(Numbers.toWhole(number));
      String sign = whole.signum() < 0 ? "-" : "";
      Number length = width.number(variables);
      int digits = length == null ? 0 : Math.max(Numbers.toInt(length), 0) - sign.length();
      return sign + TextOperations.padLeft(whole.abs().toString(radix.get(variables)), digits, "0");
    };
  }

  private static Node fromRadix(Call call) {
    Argument<Integer> radix = radix(call);
    return call.onText(
        null,
        (text, variables) -> {
          Numbers.checkDigits(text.length());
          int base = radix.get(variables);
          try {
            return Numbers.whole(new BigInteger(text, base));
          } catch (NumberFormatException e) {
            throw new BadDataException(
                "not-a-number",
                BadDataException.quote(text) + " is not a number in base " + base + "; correct it",
                e);
          }
        });
  }
}
