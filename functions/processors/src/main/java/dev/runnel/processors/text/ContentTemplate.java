package dev.runnel.processors.text;

import dev.runnel.api.Attributes;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.SqlArguments;
import dev.runnel.records.expression.Expression.Part;
import dev.runnel.records.io.Text;
import dev.runnel.records.statement.SqlTemplate;
import java.nio.charset.Charset;
import java.util.List;

/** Makes a FlowFile's whole content from its attributes. */
@FunctionalInterface
public interface ContentTemplate {
  Content render(Attributes attributes);

  /**
   * Compiles the parts of a property's value; as SQL, if the step's content can be run as that.
   *
   * @throws ConfigException if it is SQL that cannot be bound
   */
  static ContentTemplate of(
      Config config, Property<?> property, List<Part> parts, Charset charset) {
    if (config.host().feedsSql()) {
      try {
        return statement(SqlTemplate.compile(parts, config.host().allowsRawSql()), charset);
      } catch (IllegalArgumentException e) {
        throw new ConfigException(property, String.valueOf(e.getMessage()));
      }
    }
    Replacement text = Replacement.of(parts);
    if (text.isConstant()) {
      return attributes -> Content.of(Text.encode(text.evaluate(attributes), charset));
    }
    return attributes ->
        new TemplatedContent.Plain(Content.of(Text.encode(text.evaluate(attributes), charset)));
  }

  private static ContentTemplate statement(SqlTemplate template, Charset charset) {
    return attributes -> {
      SqlTemplate.Filled filled = template.fill(attributes);
      SqlArguments.requireUsersOwn(filled.bound(), attributes);
      return new TemplatedContent.Statement(filled, charset);
    };
  }
}
