package dev.runnel.api.spec;

import java.util.List;
import java.util.ServiceLoader;

/** Types that belong together. Families are found through {@link ServiceLoader}. */
public interface Family {
  List<Spec> specs();
}
