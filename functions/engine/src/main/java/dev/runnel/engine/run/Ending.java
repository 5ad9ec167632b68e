package dev.runnel.engine.run;

/** How a run ended. */
public enum Ending {
  DONE,
  /** All the work is done, and some data was dead-lettered. */
  DEAD_LETTERS,
  /** A source cannot work as it is configured. */
  SOURCE_FAILED,
  /** Some work was left, and its source still holds the data. */
  UNFINISHED
}
