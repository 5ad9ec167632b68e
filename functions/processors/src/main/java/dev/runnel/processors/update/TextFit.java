package dev.runnel.processors.update;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Limits;
import dev.runnel.records.expression.Numbers;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Choice;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts text in a field whose type has been widened to allow it. Text that spells a value of the
 * field's earlier type becomes one: in an int, {@code 7} does, but not {@code 007} or {@code 7.5}.
 */
final class TextFit implements Converter {
  private final List<Function<Number, @Nullable Object>> forNumbers;
  private final Converter forOthers;
  private final Conversions conversions;

  private TextFit(List<DataType> alternatives, Conversions conversions) {
    this.conversions = conversions;
    forNumbers = alternatives.stream().map(this::forNumber).toList();
    forOthers =
        conversions.fromText(
            new Choice(alternatives.stream().filter(type -> !isNumeric(type)).toList()));
  }

  /** The converter also takes the numbers and booleans that an expression gives for text. */
  static Converter of(DataType widened, Conversions conversions) {
    return widened instanceof Choice(List<DataType> alternatives)
        ? new TextFit(alternatives, conversions)
        : conversions.to(widened);
  }

  @Override
  public @Nullable Object convert(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Number number = value instanceof Number given ? given : plainNumber(value.toString());
    for (int i = 0; number != null && i < forNumbers.size(); i++) {
      Object fitted = forNumbers.get(i).apply(number);
      // Digits that were formatted as text, such as 20240131, are not milliseconds.
      if (fitted != null && !(fitted instanceof Temporal && value instanceof String)) {
        return fitted;
      }
    }
    return forOthers.convert(conversions.text(value));
  }

  /** The number, if the text is one with no plus sign, space or leading zero. */
  private static @Nullable Number plainNumber(String text) {
    int first = text.startsWith("-") ? 1 : 0;
    boolean plain =
        text.length() > first
            && text.length() <= Limits.LONGEST_NUMBER
            && Character.isDigit(text.charAt(first))
            && Character.isDigit(text.charAt(text.length() - 1))
            && (text.charAt(first) != '0' || text.length() == 1 || text.startsWith(".", first + 1));
    return plain ? Numbers.ofLiteral(text) : null;
  }

  private static boolean isNumeric(DataType type) {
    return type instanceof DataType.Decimal
        || List.of(Scalar.INT, Scalar.LONG, Scalar.FLOAT, Scalar.DOUBLE).contains(type);
  }

  private Function<Number, @Nullable Object> forNumber(DataType type) {
    Converter converter = conversions.to(type);
    return switch (type) {
      case Scalar.INT ->
          n -> n instanceof Long whole && whole == n.intValue() ? n.intValue() : null;
      case Scalar.LONG -> n -> n instanceof Long ? n : null;
      case Scalar.DOUBLE -> n -> isExactly(n, n.doubleValue()) ? n.doubleValue() : null;
      case Scalar.FLOAT ->
          n ->
              isExactly(n, n.floatValue())
                      || (n instanceof Double && Float.isFinite(n.floatValue()))
                  ? n.floatValue()
                  : null;
      case DataType.Decimal _ ->
          n -> attempt(converter, n instanceof BigInteger whole ? new BigDecimal(whole) : n);
      case Scalar.DATE, Scalar.TIME, Scalar.TIMESTAMP, Scalar.LOCAL_TIMESTAMP ->
          n ->
              n instanceof Long millis
                      && attempt(converter, millis) instanceof Temporal time
                      && conversions.dates().epochMillis(time) == millis
                  ? time
                  : null;
      default -> _ -> null;
    };
  }

  private static boolean isExactly(Number number, double nearest) {
    return Numbers.compare(number, nearest) == 0;
  }

  private static @Nullable Object attempt(Converter converter, Number number) {
    try {
      return converter.convert(number);
    } catch (BadDataException _) {
      return null;
    }
  }
}
