package dev.runnel.processors.text;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.ForwardingContent;
import dev.runnel.api.content.SqlContent;
import dev.runnel.processors.database.SqlArguments;
import dev.runnel.records.io.Text;
import dev.runnel.records.statement.BoundSql;
import dev.runnel.records.statement.SqlTemplate;
import java.nio.charset.Charset;
import java.util.Optional;

/** Text that values were written into, which is therefore not safe to run as SQL as it reads. */
sealed interface TemplatedContent extends ForwardingContent {
  /** Text that was not known to be SQL when it was made. */
  record Plain(Content target) implements TemplatedContent {
    @Override
    public long weight() {
      return target.weight();
    }

    @Override
    public Optional<Runnable> disposal() {
      return target.disposal();
    }
  }

  /** A statement, whose plain text is written only if a route asks for it. */
  record Statement(SqlTemplate.Filled filled, Charset charset)
      implements TemplatedContent, SqlContent {
    @Override
    public Content target() {
      return Content.of(Text.encode(filled.text(), charset));
    }

    @Override
    public FlowFile bind(FlowFile flowFile) {
      BoundSql bound = filled.bound();
      SqlArguments arguments = SqlArguments.of(bound, flowFile.attributes());
      return new FlowFile(arguments.writeTo(flowFile.attributes()), Content.of(bound.sql()));
    }

    @Override
    public long weight() {
      return filled.weight();
    }
  }
}
