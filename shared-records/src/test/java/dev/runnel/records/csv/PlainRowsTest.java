package dev.runnel.records.csv;

import static dev.runnel.records.csv.CsvDialect.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.records.BadDataException;
import dev.runnel.records.slice.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PlainRowsTest {
  private static final List<String> PIECES =
      List.of(
          ",",
          ",",
          ",",
          "\n",
          "\n",
          "\r\n",
          "\r",
          " ",
          "\t",
          "1",
          "x",
          "y",
          "NULL",
          "北京",
          "é",
          "\uFEFF",
          "long text ".repeat(8));

  private static final class Recorder implements CsvRows.Cells {
    final List<String> seen = new ArrayList<>();

    @Override
    public void cell(int column, char[] text, int from, int to, long line) {
      text(column, new String(text, from, to - from));
    }

    @Override
    public boolean takesText(int column) {
      return column % 2 == 1;
    }

    @Override
    public void text(int column, String value) {
      seen.add(column + "=" + value);
    }

    @Override
    public void endRow(int width, long line) {
      seen.add(width + " wide, on line " + line);
    }
  }

  @Property(seed = "1", tries = 5000)
  void givesWhatTheParserGives(
      @ForAll long seed, @ForAll boolean trims, @ForAll boolean hasHeader) {
    Random random = new Random(seed);
    byte[] bytes =
        random
            .ints(random.nextInt(25), 0, PIECES.size())
            .mapToObj(PIECES::get)
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    if (bytes.length > 0 && random.nextInt(10) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) 0xC3;
    }
    Slice slice = new Slice(bytes, bytes.length, 2, 10, 0, Slice.Ending.END_OF_INPUT);
    CsvDialect dialect =
        new CsvDialect(',', '"', NONE, NONE, random.nextBoolean() ? "NULL" : null, trims, UTF_8);
    CsvHeader header =
        hasHeader
            ? new CsvHeader(1, List.of(random.nextBoolean() ? "x" : "", "y"))
            : CsvHeader.NONE;

    assertThat(outcome(() -> PlainRows.read(slice, dialect, header, Recorder::new)))
        .isEqualTo(
            outcome(
                () -> {
                  Recorder cells = new Recorder();
                  new CsvRows(slice, dialect, header, cells).readAll();
                  return cells;
                }));
  }

  private static List<String> outcome(Supplier<Recorder> reading) {
    try {
      return reading.get().seen;
    } catch (BadDataException fault) {
      return List.of(fault.getMessage());
    }
  }
}
