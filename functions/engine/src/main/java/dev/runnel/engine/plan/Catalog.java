package dev.runnel.engine.plan;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import dev.runnel.records.Suggestions;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** The types of step and service in this distribution. */
public final class Catalog {
  private final SortedMap<String, Spec> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public Catalog(Collection<? extends Spec> specs) {
    for (Spec spec : specs) {
      byName.put(spec.name(), spec);
      spec.aliases().forEach(alias -> byName.put(alias, spec));
    }
  }

  /** The families on the class path. A native image finds them while it is built. */
  public static Catalog installed() {
    return Installed.CATALOG;
  }

  public Optional<Spec> find(String type) {
    return Optional.ofNullable(byName.get(type));
  }

  public List<Spec> all() {
    return byName.values().stream().distinct().sorted(Comparator.comparing(Spec::name)).toList();
  }

  /** What to tell someone who asked for a type that is not of this kind. */
  public String advice(String type, Class<? extends Spec> kind) {
    return Suggestions.closest(
            type, all().stream().filter(kind::isInstance).map(Spec::name).toList())
        .map(name -> "did you mean \"" + name + "\"?")
        .orElse("\"runnel describe\" lists the types");
  }

  private static final class Installed {
    static final Catalog CATALOG =
        new Catalog(
            ServiceLoader.load(Family.class, Catalog.class.getClassLoader()).stream()
                .flatMap(family -> family.get().specs().stream())
                .toList());
  }
}
