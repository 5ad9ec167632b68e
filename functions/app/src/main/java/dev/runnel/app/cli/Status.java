package dev.runnel.app.cli;

import dev.runnel.engine.run.Ending;

/** The exit statuses. */
final class Status {
  static final int DONE = 0;
  static final int BAD_DATA = 1;
  static final int WRONG_USE = 2;
  static final int UNFINISHED = 3;

  private Status() {}

  static int of(Ending ending) {
    return switch (ending) {
      case DONE -> DONE;
      case DEAD_LETTERS -> BAD_DATA;
      case SOURCE_FAILED -> WRONG_USE;
      case UNFINISHED -> UNFINISHED;
    };
  }
}
