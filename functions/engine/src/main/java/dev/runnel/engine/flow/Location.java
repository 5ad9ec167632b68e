package dev.runnel.engine.flow;

/** A stretch of one line of the flow file. Lines and columns count code points from 0. */
public record Location(int line, int column, int length) {
  public static final Location START = new Location(0, 0, 0);
}
