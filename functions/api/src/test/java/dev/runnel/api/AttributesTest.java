package dev.runnel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.content.Content;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AttributesTest {
  @Test
  void tellsExpressionsTheCurrentSizeWithoutListingIt() {
    FlowFile flowFile =
        FlowFile.of(Content.of("abc")).withAttribute("a", "b").withContent(Content.of("北京"));

    assertThat(flowFile.attribute("fileSize")).isEqualTo("6");
    assertThat(flowFile.attribute("entryDate")).matches("\\d{13}");
    assertThat(flowFile.attributes().names())
        .containsExactlyInAnyOrder("a", "uuid", "filename", "path");
  }

  @Property(seed = "1", tries = 200)
  void behavesLikeAMapAndLeavesEarlierVersionsAlone(@ForAll long seed) {
    Random random = new Random(seed);
    Map<Attributes, Map<String, String>> versions = new LinkedHashMap<>();
    Attributes attributes = Attributes.none();
    Map<String, String> expected = new HashMap<>();
    for (int round = 0; round < 20; round++) {
      Attributes.Builder builder = attributes.toBuilder();
      for (int change = random.nextInt(12); change > 0; change--) {
        String name = "n" + random.nextInt(30);
        String value = "v" + random.nextInt();
        expected.put(name, value);
        switch (random.nextInt(3)) {
          case 0 -> builder.put(name, value);
          case 1 -> builder.putDeferred(name, () -> value);
          default -> {
            builder.remove(name);
            expected.remove(name);
          }
        }
      }
      attributes = builder.build();
      versions.put(attributes, Map.copyOf(expected));
    }

    versions.forEach(
        (version, values) -> {
          assertThat(version.toMap()).isEqualTo(values);
          IntStream.range(0, 30)
              .forEach(n -> assertThat(version.get("n" + n)).isEqualTo(values.get("n" + n)));
        });
  }
}
