package dev.runnel.records.sql.scalar;

import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static dev.runnel.records.schema.DataType.Scalar.TIMESTAMP;
import static dev.runnel.records.sql.scalar.Argument.DATE;
import static dev.runnel.records.sql.scalar.Argument.INSTANT;
import static dev.runnel.records.sql.scalar.Argument.TEXT;
import static dev.runnel.records.sql.scalar.Definition.function;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.time.DatePattern;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Functions of dates and times, in the flow's zone. Text is read as a date wherever one is due. */
final class DateFunctions {
  private static final int NANO_DIGITS = 9;

  private DateFunctions() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "NOW", "SYSDATE" -> now(TIMESTAMP);
      case "CURRENT_DATE", "CURDATE" -> now(Scalar.DATE);
      case "CURRENT_TIME", "LOCALTIME", "CURTIME" -> now(Scalar.TIME);
      case "DATE" -> function(Scalar.DATE, DATE, day -> day);
      case "TIME" -> function(Scalar.TIME, Argument.TIME, time -> time);
      case "TIMESTAMP" -> function(TIMESTAMP, INSTANT, at -> at);
      case "EXTRACT" -> Definition.standard(call -> extract(call, 1, call.keyword(0)));
      case "YEAR", "QUARTER", "MONTH", "WEEK", "HOUR", "MINUTE", "SECOND" -> part(name);
      case "DAYOFMONTH" -> part("DAY");
      case "DAYOFWEEK" -> part("DOW");
      case "DAYOFYEAR" -> part("DOY");
      case "WEEKOFYEAR" -> part("WEEK");
      case "WEEKDAY" -> function(Scalar.INT, DATE, day -> day.getDayOfWeek().getValue() - 1);
      case "DAYNAME" ->
          function(
              STRING, DATE, day -> day.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US));
      case "MONTHNAME" ->
          function(STRING, DATE, day -> day.getMonth().getDisplayName(TextStyle.FULL, Locale.US));
      case "LAST_DAY" ->
          function(Scalar.DATE, DATE, day -> day.with(TemporalAdjusters.lastDayOfMonth()));
      case "DATEDIFF" ->
          function(Scalar.LONG, DATE, DATE, (a, b) -> a.toEpochDay() - b.toEpochDay());
      case "DATE_ADD", "ADDDATE" -> shifted(1);
      case "DATE_SUB", "SUBDATE" -> shifted(-1);
      case "TIMESTAMPADD" ->
          Definition.standard(
              call ->
                  DateArithmetic.add(
                      call, 2, call.operand(1, Scalar.LONG), DateUnit.named(call.keyword(0))));
      case "TIMESTAMPDIFF" ->
          new Definition(
              3,
              3,
              _ -> Scalar.LONG,
              call -> DateArithmetic.between(call, 1, 2, DateUnit.named(call.keyword(0))));
      case "UNIX_TIMESTAMP" ->
          new Definition(
                  0,
                  0,
                  _ -> Scalar.LONG,
                  _ -> new Term(Scalar.LONG, (_, execution) -> execution.now().getEpochSecond()))
              .or(function(Scalar.LONG, INSTANT, Instant::getEpochSecond));
      case "UNIX_MILLIS" -> function(Scalar.LONG, INSTANT, Instant::toEpochMilli);
      case "TIMESTAMP_MILLIS" -> function(TIMESTAMP, Argument.LONG, Instant::ofEpochMilli);
      case "FROM_UNIXTIME" ->
          function(TIMESTAMP, Argument.DECIMAL, DateFunctions::ofSeconds)
              .or(
                  function(
                      STRING, Argument.DECIMAL, printer(), (n, form) -> form.format(ofSeconds(n))));
      case "DATE_FORMAT" -> function(STRING, INSTANT, printer(), (at, form) -> form.format(at));
      case "STR_TO_DATE" ->
          function(
              TIMESTAMP,
              TEXT,
              Argument.compiled(MySqlFormat::parser),
              (text, form) -> form.parseInstant(text));
      default -> null;
    };
  }

  private static Argument<DatePattern> printer() {
    return Argument.compiled(MySqlFormat::printer);
  }

  private static Definition now(DataType type) {
    Term now = new Term(TIMESTAMP, (_, execution) -> execution.now());
    return new Definition(0, 1, _ -> type, call -> call.casts().convert(now, type));
  }

  private static Definition shifted(int sign) {
    return new Definition(
        2,
        2,
        types -> types.getFirst() == Scalar.DATE ? Scalar.DATE : TIMESTAMP,
        call -> DateArithmetic.shift(call, sign));
  }

  private static Instant ofSeconds(BigDecimal seconds) {
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Instant.ofEpochSecond(
        whole.longValueExact(), seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue());
  }

  private static Definition part(String unit) {
    return new Definition(1, 1, _ -> Scalar.LONG, call -> extract(call, 0, unit));
  }

  private static Term extract(Call call, int operand, String unit) {
    if (call.source().getOperands().get(operand).getType().getIntervalQualifier() != null) {
      throw Faults.unsupported("taking a part of an interval");
    }
    ToLongFunction<ZonedDateTime> part =
        switch (unit) {
          case "YEAR" -> ZonedDateTime::getYear;
          case "ISOYEAR" -> at -> at.get(IsoFields.WEEK_BASED_YEAR);
          case "QUARTER" -> at -> at.get(IsoFields.QUARTER_OF_YEAR);
          case "MONTH" -> ZonedDateTime::getMonthValue;
          case "WEEK" -> at -> at.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
          case "DAY" -> ZonedDateTime::getDayOfMonth;
          case "DOW" -> at -> at.getDayOfWeek().getValue() % 7 + 1L;
          case "ISODOW" -> at -> at.getDayOfWeek().getValue();
          case "DOY" -> ZonedDateTime::getDayOfYear;
          case "HOUR" -> ZonedDateTime::getHour;
          case "MINUTE" -> ZonedDateTime::getMinute;
          case "SECOND" -> ZonedDateTime::getSecond;
          case "MILLISECOND" -> at -> at.getSecond() * 1000L + at.getNano() / 1_000_000;
          case "MICROSECOND" -> at -> at.getSecond() * 1_000_000L + at.getNano() / 1000;
          case "EPOCH" -> ZonedDateTime::toEpochSecond;
          default -> throw Faults.unsupported("the unit " + unit);
        };
    return DateArithmetic.zoned(call, operand)
        .map(Scalar.LONG, at -> part.applyAsLong((ZonedDateTime) at));
  }
}
