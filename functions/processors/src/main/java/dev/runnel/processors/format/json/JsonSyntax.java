package dev.runnel.processors.format.json;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.json.JsonOptions;
import dev.runnel.records.slice.Slicer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The properties that both JSON readers have. */
final class JsonSyntax {
  private static final int MOST_CHARACTERS = 1 << 29;

  static final Property<DataSize> LONGEST_STRING =
      Property.size("Max String Length")
          .describedAs("The longest string. A whole record may be 1 MB more, and always 16 MB.")
          .withDefault("20 MB");

  static final Property<Boolean> ALLOWS_COMMENTS =
      Property.flag("Allow Comments")
          .describedAs("Whether // and /* */ comments are passed over.")
          .withDefault("false");

  static final List<Setting> PROPERTIES = List.of(LONGEST_STRING, ALLOWS_COMMENTS);

  private JsonSyntax() {}

  static JsonOptions options(Config config, @Nullable String startingField) {
    return new JsonOptions(
        startingField,
        config.get(ALLOWS_COMMENTS),
        (int) Math.min(config.get(LONGEST_STRING).bytes(), MOST_CHARACTERS),
        Slicer.USUAL_SIZE);
  }
}
