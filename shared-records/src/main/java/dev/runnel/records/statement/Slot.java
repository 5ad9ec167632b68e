package dev.runnel.records.statement;

import static dev.runnel.records.BadDataException.quote;

import dev.runnel.records.BadDataException;
import dev.runnel.records.statement.BoundSql.Parameter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One piece of a compiled template, which knows how to write itself into the statement. */
sealed interface Slot {
  void write(String[] values, Draft draft);

  /** A statement being written. */
  final class Draft {
    private final StringBuilder sql = new StringBuilder(128);
    private final List<Parameter> parameters = new ArrayList<>();
    private int userMarkers;

    private void addParameter(String marker, Parameter parameter) {
      sql.append(marker);
      parameters.add(parameter);
    }

    private void addSql(String text, int markers) {
      sql.append(text);
      for (int i = 0; i < markers; i++) {
        parameters.add(new BoundSql.UserMarker(++userMarkers));
      }
    }

    private void splice(String text) {
      addSql(text, SqlLexer.markers(text));
    }

    BoundSql finish() {
      return new BoundSql(sql.toString(), parameters);
    }
  }

  /** SQL as it was typed, with so many of the user's own {@code ?}. */
  record Fixed(String sql, int markers) implements Slot {
    @Override
    public void write(String[] values, Draft draft) {
      draft.addSql(sql, markers);
    }
  }

  /** A string literal. The marker is {@code ?}, perhaps inside a cast. */
  record Quoted(Blank blank, String marker) implements Slot {
    @Override
    public void write(String[] values, Draft draft) {
      draft.addParameter(marker, new BoundSql.TextValue(blank.fill(values)));
    }
  }

  /** A value without quotes. */
  record Bare(Blank blank, boolean rawAllowed) implements Slot {
    private static final Pattern NUMBER =
        Pattern.compile(
            "[+-]?(?:\\d{1,1000}(?:\\.\\d{0,1000})?|\\.\\d{1,1000})(?:[eE][+-]?\\d{1,3})?");

    @Override
    public void write(String[] values, Draft draft) {
      String text = blank.fill(values);
      String value = text.strip();
      if (NUMBER.matcher(value).matches()) {
        draft.addParameter("?", new BoundSql.NumberValue(new BigDecimal(value)));
      } else if (value.equalsIgnoreCase("NULL")) {
        draft.addParameter("?", new BoundSql.NullValue());
      } else if (rawAllowed) {
        draft.splice(text);
      } else {
        throw new BadDataException(
            "not-a-number",
            ("%s stands without quotes in the SQL, so it must be a number or NULL, but is %s;"
                    + " put text in single quotes, and the table's name and a dot before a column")
                .formatted(blank.source(), quote(text)));
      }
    }
  }

  /** The name of a table or column, in quotes or not. */
  record Name(Blank blank, boolean quoted) implements Slot {
    @Override
    public void write(String[] values, Draft draft) {
      String name = blank.fill(values);
      if (!(quoted || Identifiers.isPlain(name)) || !(blank.isWhole() || piecesFit(values))) {
        throw new BadDataException(
            "not-an-identifier",
            ("%s stands where the SQL needs the name of a table or column, but gives %s;"
                    + " a name has only letters, digits and underscores, and is not a keyword")
                .formatted(blank.source(), quote(name)));
      }
      draft.addSql(name, 0);
    }

    private boolean piecesFit(String[] values) {
      for (int i = 0; i < blank.holes(); i++) {
        String value = values[blank.first() + i];
        if (!Identifiers.isPiece(value) && !(quoted && Identifiers.isPlain(value))) {
          return false;
        }
      }
      return true;
    }
  }

  /** Values that are written into the statement as they are. */
  record Raw(Blank blank) implements Slot {
    @Override
    public void write(String[] values, Draft draft) {
      draft.splice(blank.fill(values));
    }
  }
}
