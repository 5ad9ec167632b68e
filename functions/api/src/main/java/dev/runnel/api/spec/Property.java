package dev.runnel.api.spec;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named setting. It is required unless it has a default or is {@link #optional}. Immutable. */
public final class Property<T> implements Setting {
  private final ValueType<T> type;
  private List<String> names;
  private String description = "";
  private @Nullable String defaultText;
  private @Nullable T whenAbsent;
  private Secrecy secrecy = Secrecy.NONE;

  private Property(String name, ValueType<T> type) {
    this.names = List.of(name);
    this.type = type;
  }

  /**
   * The parser refuses text by throwing an {@link IllegalArgumentException} that says what to type.
   */
  public static <T> Property<T> of(String name, String form, Function<String, T> parser) {
    return new Property<>(name, ValueType.of(form, parser));
  }

  /** Like {@link #of}, for a parser that needs the flow's clock and zone. */
  public static <T> Property<T> compiled(
      String name, String form, BiFunction<String, Surroundings, T> parser) {
    return new Property<>(
        name, new ValueType<>(form, (text, host) -> parser.apply(text, host.surroundings())));
  }

  public static Property<String> text(String name) {
    return of(name, "text", text -> text);
  }

  /** Text with Expression Language, evaluated for each FlowFile. */
  public static Property<Expression> expression(String name) {
    return new Property<>(name, ValueType.expression());
  }

  public static Property<Boolean> flag(String name) {
    return choice(name, Option.option("true", true), Option.option("false", false));
  }

  public static Property<Integer> integer(String name, int least) {
    return new Property<>(name, ValueType.integer(least));
  }

  public static Property<Duration> period(String name) {
    return of(name, "period", Periods::parse);
  }

  public static Property<DataSize> size(String name) {
    return of(name, "size", DataSize::parse);
  }

  public static Property<Charset> charset(String name) {
    return new Property<>(name, ValueType.charset());
  }

  public static Property<Pattern> regex(String name) {
    return new Property<>(name, ValueType.regex());
  }

  @SafeVarargs
  public static <T> Property<T> choice(String name, Option<T>... options) {
    return choice(name, List.of(options));
  }

  public static <T> Property<T> choice(String name, List<Option<T>> options) {
    return new Property<>(name, ValueType.choice(options));
  }

  /** The name of one of the flow's services, which must implement {@code type}. */
  public static <T> Property<T> service(String name, Class<T> type) {
    return new Property<>(name, ValueType.service(type));
  }

  /** A property that only tunes NiFi's internals: any value is accepted. */
  public static Property<Optional<String>> withoutEffect(String name, String... aliases) {
    return text(name).alsoNamed(aliases).describedAs("Has no effect.").optional();
  }

  public Property<T> describedAs(String text) {
    return changed(copy -> copy.description = text);
  }

  /** Adds the name that NiFi stores it under, and older names. */
  public Property<T> alsoNamed(String... aliases) {
    return changed(copy -> copy.names = Stream.concat(names.stream(), Stream.of(aliases)).toList());
  }

  /** Sets the default, as a user would type it. */
  public Property<T> withDefault(String text) {
    return changed(copy -> copy.defaultText = text);
  }

  public Property<T> sensitive() {
    return changed(copy -> copy.secrecy = Secrecy.SENSITIVE);
  }

  public Property<T> acceptingSecrets() {
    return changed(copy -> copy.secrecy = Secrecy.ACCEPTS_SECRETS);
  }

  /** Allows expressions that read environment variables. They are evaluated once, at load. */
  public Property<T> withEnvironment() {
    return retyped(type.withEnvironment(), whenAbsent);
  }

  /** Converts or checks the value further. Call it before {@link #optional}. */
  public <U> Property<U> map(Function<T, U> conversion) {
    return retyped(type.map(conversion), null);
  }

  /** Lets the property be left out or empty. */
  public Property<Optional<T>> optional() {
    ValueType<Optional<T>> present = type.map(Optional::of);
    return retyped(
        new ValueType<>(
            type.form(),
            (text, host) -> text.isEmpty() ? Optional.empty() : present.parser().parse(text, host)),
        Optional.empty());
  }

  private Property<T> changed(Consumer<Property<T>> change) {
    Property<T> copy = retyped(type, whenAbsent);
    change.accept(copy);
    return copy;
  }

  private <U> Property<U> retyped(ValueType<U> newType, @Nullable U newWhenAbsent) {
    Property<U> copy = new Property<>(name(), newType);
    copy.names = names;
    copy.description = description;
    copy.defaultText = defaultText;
    copy.whenAbsent = newWhenAbsent;
    copy.secrecy = secrecy;
    return copy;
  }

  public String name() {
    return names.getFirst();
  }

  /** The displayed name, then the others. */
  public List<String> names() {
    return names;
  }

  public Optional<String> defaultText() {
    return Optional.ofNullable(defaultText);
  }

  public boolean isRequired() {
    return defaultText == null && whenAbsent == null;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public String form() {
    return type.form();
  }

  @Override
  public Secrecy secrecy() {
    return secrecy;
  }

  T parse(String text, Host host) {
    return type.parser().parse(text, host);
  }

  T valueWhenUnset(Host host) {
    return defaultText != null ? parse(defaultText, host) : requireNonNull(whenAbsent);
  }
}
