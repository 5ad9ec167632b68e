package dev.runnel.records.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.expression.Variables;
import dev.runnel.records.statement.BoundSql.NullValue;
import dev.runnel.records.statement.BoundSql.NumberValue;
import dev.runnel.records.statement.BoundSql.TextValue;
import dev.runnel.records.statement.BoundSql.UserMarker;
import java.math.BigDecimal;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTemplateTest {
  private static final Variables VALUES =
      Variables.of(Map.of("s", "Xi'an", "n", "42", "t", "城市_1", "q", "app.t", "none", "null"));

  private static SqlTemplate template(String sql, boolean rawAllowed) {
    return SqlTemplate.compile(Expression.compile(sql, Surroundings.utc()), rawAllowed);
  }

  private static BoundSql bind(String sql) {
    return template(sql, false).bind(VALUES);
  }

  private static Variables x(String value) {
    return Variables.of(Map.of("x", value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '¦',
      textBlock =
          """
          UPSERT INTO a.b VALUES('${'s'}',${n})            → UPSERT INTO a.b VALUES(?,?)
          insert into t values (1, '${s}'), (${n}, 'a')    → insert into t values (1, ?), (?, 'a')
          UPDATE t SET a = a -${n} WHERE b LIKE'%${s}%'OR c → UPDATE t SET a = a -? WHERE b LIKE ? OR c
          SELECT /* it's */ "o'k", `'` FROM t WHERE a='${s}' → SELECT /* it's */ "o'k", `'` FROM t WHERE a=?
          SELECT $a$'$a$, $b$a${s}$b$                       → SELECT $a$'$a$, ?
          SELECT 'it\\'s', '${s}'                          → SELECT 'it\\'s', ?
          SELECT a LIKE '${s}' ESCAPE '\\'                 → SELECT a LIKE ? ESCAPE '\\'
          SELECT DATE '${s}', timestamp'${s}', {t '${s}'}  → SELECT CAST(? AS DATE), CAST(? AS TIMESTAMP), CAST(? AS TIME(6))
          SELECT TIMESTAMP WITH TIME ZONE '${s}'           → SELECT CAST(? AS TIMESTAMP WITH TIME ZONE)
          SELECT a AT TIME ZONE '${s}', '${s}'::int        → SELECT a AT TIME ZONE ?, ?::int
          SELECT INTERVAL '${n} days', INTERVAL ${n} DAY   → SELECT CAST(? AS INTERVAL), INTERVAL ? DAY
          SELECT N'${s}', j #>> '{a}', CONCAT(a, '${s}')   → SELECT ?, j #>> '{a}', CONCAT(a, COALESCE(?, ''))
          SELECT a FROM t WHERE a BETWEEN ${n} AND ${n} LIMIT ${n} → SELECT a FROM t WHERE a BETWEEN ? AND ? LIMIT ?
          SELECT SUBSTRING(a FROM ${n}), ${n} AS b FROM t  → SELECT SUBSTRING(a FROM ?), ? AS b FROM t
          SELECT a FROM t WHERE ${n} < b AND c IN (${n}, 1) → SELECT a FROM t WHERE ? < b AND c IN (?, 1)
          INSERT INTO t SELECT ${n}, a FROM u              → INSERT INTO t SELECT ?, a FROM u
          INSERT INTO values_log (${t}) VALUES (1)         → INSERT INTO values_log (城市_1) VALUES (1)
          INSERT INTO t (value) VALUES (${n}.5)            → INSERT INTO t (value) VALUES (?)
          INSERT INTO ${q} (${t}, b) VALUES (${n}, 1)      → INSERT INTO app.t (城市_1, b) VALUES (?, 1)
          INSERT INTO ${t}.log_${n}(a, "${t}") VALUES (1, 2) → INSERT INTO 城市_1.log_42(a, "城市_1") VALUES (1, 2)
          UPDATE `${t}` SET ${t} = 1, ${t} = ${n}          → UPDATE `城市_1` SET 城市_1 = 1, 城市_1 = ?
          SELECT ${t}, a.${t} FROM a, ${q} ORDER BY ${t}, ${t} → SELECT 城市_1, a.城市_1 FROM a, app.t ORDER BY 城市_1, 城市_1
          DELETE FROM [${t}] WHERE (${t} = '${s}')         → DELETE FROM [城市_1] WHERE (城市_1 = ?)
          TRUNCATE TABLE ${t}; CALL p('${s}')              → TRUNCATE TABLE 城市_1; CALL p(?)
          CREATE TABLE IF NOT EXISTS ${t} (${t} INT)       → CREATE TABLE IF NOT EXISTS 城市_1 (城市_1 INT)
          """)
  void bindsValuesAndWritesNames(String template, String sql) {
    assertThat(bind(template).sql()).isEqualTo(sql);
  }

  @Test
  void keepsTheUsersMarkersInOrderAmongItsOwn() {
    BoundSql bound = bind("SELECT ?, 'it''s ${s}?', '?', ${n}, -- ?'\n a ?? b, ?, ${none}");

    assertThat(bound.parameters())
        .containsExactly(
            new UserMarker(1),
            new TextValue("it's Xi'an?"),
            new NumberValue(new BigDecimal(42)),
            new UserMarker(2),
            new NullValue());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '¦',
      textBlock =
          """
          ${sql}                                 → ${sql} would supply the statement itself
          SELECT 1; ${sql}                       → would supply the statement itself
          SELECT a FROM t WHERE ${condition}     → would supply a piece of SQL
          SELECT a FROM t ORDER BY a ${direction} → would supply a piece of SQL
          INSERT INTO t VALUES ${rows}           → would supply a piece of SQL
          CALL ${procedure}(1)                   → would supply a piece of SQL
          CREATE TABLE t (a INT DEFAULT '${n}')  → starts with CREATE, which takes no parameters
          PREPARE p FROM '${sql}'                → takes no parameters
          DO $a$ BEGIN PERFORM ${n}; END $a$     → takes no parameters
          SELECT 1 -- ${s}                       → is inside a comment
          SELECT 'C:\\${s}'                      → has a backslash
          INSERT INTO t VALUES ("${s}")          → put a value in single quotes
          SELECT DECIMAL '${n}'                  → write a CAST
          SELECT X'${s}'                         → coded literal
          SELECT INTERVAL '${n}' DAY             → interval with a unit
          """)
  void refusesWhatItCannotBindUnlessRawSqlIsAllowed(String template, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> template(template, false))
        .withMessageContaining(message)
        .withMessageContaining("raw-sql: true");

    SqlTemplate.Filled raw = template(template, true).fill(VALUES);
    assertThat(raw.bound().sql()).isEqualTo(raw.text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '¦',
      textBlock =
          """
          SELECT '${s}                       → is open; close it
          SELECT 'a\\'b', '${s}', 'c\\'d'    → write a quote inside a string as ''
          """)
  void refusesQuotesThatItCannotPair(String template, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> template(template, false))
        .withMessageContaining(message);
  }

  @Test
  void dropsTheUsersOwnQuoteDoublingFromTheValueButNotFromThePlainText() {
    SqlTemplate.Filled filled =
        template("SELECT '${x:replace(\"'\", \"''\")}', '${x}'", false).fill(x("a'b''c"));

    assertThat(filled.bound().parameters())
        .containsExactly(new TextValue("a'b''c"), new TextValue("a'b''c"));
    assertThat(filled.text()).isEqualTo("SELECT 'a''b''''c', 'a'b''c'");
  }

  @Test
  void bindsWhatItCanEvenWhenRawSqlIsAllowed() {
    BoundSql bound =
        template("SELECT '${x}' FROM t WHERE a IN (${x}) AND b = ?", true).bind(x("1, ?"));

    assertThat(bound.sql()).isEqualTo("SELECT ? FROM t WHERE a IN (1, ?) AND b = ?");
    assertThat(bound.parameters())
        .containsExactly(new TextValue("1, ?"), new UserMarker(1), new UserMarker(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1 OR 1=1", "a", "1,2", "0x1F", "1e999999999", "NaN", "'1'"})
  void failsABareValueThatIsNotANumber(String value) {
    assertThatThrownBy(() -> template("DELETE FROM t WHERE a = ${x}", false).bind(x(value)))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("${x} stands without quotes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "t; DROP TABLE t", "t--", "a b", "a..b", "a.", "a\"b", "a`b", "(t)"})
  void failsANameThatIsNotAnIdentifier(String value) {
    for (String name : new String[] {"${x}", "log_${x}", "\"${x}\"", "`${x}`"}) {
      assertThatThrownBy(() -> template("DELETE FROM " + name, false).bind(x(value)))
          .isInstanceOf(BadDataException.class)
          .hasMessageContaining("needs the name of a table or column");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "true", "NULL"})
  void failsAValueWhereAColumnShouldBe(String value) {
    assertThatThrownBy(() -> template("DELETE FROM t WHERE ${x} = 1", false).bind(x(value)))
        .isInstanceOf(BadDataException.class);
  }

  @Property(seed = "1", tries = 300)
  void noTextChangesTheStatement(
      @ForAll @Chars({'\'', '"', '\\', '?', '-', ';', '$', '{', '}', 'a', '\n', '\uFFFF', '京'})
          String value) {
    SqlTemplate.Filled filled = template("SELECT '${x}', 'a${x}'", false).fill(x(value));

    assertThat(filled.bound().sql()).isEqualTo("SELECT ?, ?");
    assertThat(filled.bound().parameters())
        .containsExactly(new TextValue(value), new TextValue("a" + value));
    assertThat(filled.text()).isEqualTo("SELECT '" + value + "', 'a" + value + "'");
  }

  @Property(seed = "2", tries = 2000)
  void anyTemplateIsBoundOrRefusedWithAdvice(
      @ForAll @Chars({'\'', '"', '\\', '?', '-', ';', '(', ')', '.', ',', ' ', '[', 'E', '@'})
          String shape) {
    String sql = "SELECT " + shape.replace("@", "${x}");
    try {
      assertThat(template(sql, false).bind(x("'; --z")).sql()).doesNotContain("z");
    } catch (IllegalArgumentException | BadDataException refusal) {
      assertThat(refusal).hasMessageContaining("; ");
    }
  }
}
