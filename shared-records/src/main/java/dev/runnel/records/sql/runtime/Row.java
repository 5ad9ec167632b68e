package dev.runnel.records.sql.runtime;

import dev.runnel.records.Place;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row, with the place in the input that it came from. */
public record Row(
    @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] values, Place place) {
  /** The place of a row that no input row gave rise to. */
  public static final Place FIRST = new Place(Place.Unit.RECORD, 1);

  public static @Nullable Object[] concat(@Nullable Object[] left, @Nullable Object[] right) {
    @Nullable Object[] both = Arrays.copyOf(left, left.length + right.length);
    System.arraycopy(right, 0, both, left.length, right.length);
    return both;
  }

  public long size() {
    return Sizes.ENTRY + Sizes.ofRow(values);
  }
}
