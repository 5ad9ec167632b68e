package dev.runnel.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.content.Content;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LinesTest {
  @Property(seed = "1", tries = 500)
  void cutsTheSameLinesHoweverTheBytesArrive(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> pieces = List.of("a", "北", "\n", "\r\n", "a\rb", "0123456789");
    String text =
        random
            .ints(random.nextInt(30), 0, pieces.size())
            .mapToObj(pieces::get)
            .collect(Collectors.joining());
    Lines lines =
        new Lines(
            new ByteArrayInputStream(text.getBytes(UTF_8)) {
              @Override
              public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, 1 + random.nextInt(20));
              }
            });

    List<String> cut = new ArrayList<>();
    for (Content line = lines.next(); line != null; line = lines.next()) {
      cut.add(line.text());
    }

    List<String> expected = new ArrayList<>(List.of(text.split("\r?\n", -1)));
    if (expected.getLast().isEmpty()) {
      expected.removeLast();
    }
    assertThat(cut).isEqualTo(expected);
  }
}
