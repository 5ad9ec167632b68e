package dev.runnel.api.spec;

import java.util.function.Function;

/** A type of service: something that steps share, such as a connection pool or a record reader. */
public final class ServiceSpec extends Spec {
  private final Class<?> type;
  private final boolean fillsTemplate;
  private final Function<Config, ?> factory;

  private ServiceSpec(Builder builder, Class<?> type, Function<Config, ?> factory) {
    super(builder);
    this.type = type;
    this.fillsTemplate = builder.fillsTemplate;
    this.factory = factory;
  }

  public static Builder named(String name) {
    return new Builder(name);
  }

  public boolean provides(Class<?> wanted) {
    return wanted.isAssignableFrom(type);
  }

  public boolean fillsTemplate() {
    return fillsTemplate;
  }

  public Object create(Config config) {
    return factory.apply(config);
  }

  /** Describes a service. */
  public static final class Builder extends Spec.Builder<Builder> {
    private boolean fillsTemplate;

    private Builder(String name) {
      super(name);
    }

    @Override
    Builder self() {
      return this;
    }

    /**
     * Says that it writes values into the user's text, so that its output is not safe to run as
     * SQL.
     */
    public Builder fillingTemplate() {
      fillsTemplate = true;
      return this;
    }

    /** The factory must not connect to anything. An {@link AutoCloseable} is closed at the end. */
    public <T> ServiceSpec build(Class<T> type, Function<Config, ? extends T> factory) {
      return new ServiceSpec(this, type, factory);
    }
  }
}
