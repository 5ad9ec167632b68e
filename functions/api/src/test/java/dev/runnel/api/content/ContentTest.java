package dev.runnel.api.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ContentTest {
  @Property(seed = "1", tries = 25)
  void readsBackWhatWasWrittenOnEitherSideOfTheMemoryLimit(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes =
        new byte[Math.max(0, random.nextInt(3) * Content.MEMORY_LIMIT + random.nextInt(3) - 1)];
    random.nextBytes(bytes);

    Content content =
        Content.write(
            out -> {
              for (int at = 0; at < bytes.length; ) {
                out.write(bytes[at++]);
                int count = random.nextInt(bytes.length - at + 1);
                out.write(bytes, at, count);
                at += count;
              }
            });

    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    content.writeTo(copy);
    assertThat(Arrays.mismatch(content.bytes(), bytes)).isEqualTo(-1);
    assertThat(Arrays.mismatch(copy.toByteArray(), bytes)).isEqualTo(-1);
    assertThat(content instanceof SpilledContent).isEqualTo(bytes.length > Content.MEMORY_LIMIT);
  }

  @Test
  void refusesBytesThatAreNotInTheCharacterSet() {
    assertThatThrownBy(() -> Content.of("北京".getBytes(Charset.forName("GBK"))).text())
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("Character Set");
  }
}
