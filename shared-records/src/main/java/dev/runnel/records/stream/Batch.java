package dev.runnel.records.stream;

import dev.runnel.records.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive records, each an array of values in the order of the stream's schema. Whoever is
 * handed a batch owns it, and may change its rows in place.
 */
public final class Batch {
  private final Place.Unit unit;
  private final List<@Nullable Object[]> rows;
  private long[] places;

  public Batch(Place.Unit unit, int expectedSize) {
    this.unit = unit;
    this.rows = new ArrayList<>(expectedSize);
    this.places = new long[Math.max(expectedSize, 1)];
  }

  /** An empty batch for rows made from this one's. */
  public Batch derived() {
    return new Batch(unit, size());
  }

  /** Adds a row, with the number of the line or record that it came from. */
  public void add(@Nullable Object[] row, long place) {
    if (rows.size() == places.length) {
      places = Arrays.copyOf(places, places.length * 2);
    }
    places[rows.size()] = place;
    rows.add(row);
  }

  public int size() {
    return rows.size();
  }

  public @Nullable Object[] row(int index) {
    return rows.get(index);
  }

  public void set(int index, @Nullable Object[] row) {
    rows.set(index, row);
  }

  public long placeNumber(int index) {
    return places[index];
  }

  /** Where the row came from, for error messages. */
  public Place place(int index) {
    return new Place(unit, places[index]);
  }
}
