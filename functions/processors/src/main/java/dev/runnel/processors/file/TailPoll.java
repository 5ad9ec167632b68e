package dev.runnel.processors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Source;
import dev.runnel.api.State;
import dev.runnel.api.content.Content;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One poll of TailFile: it records where each file now is, and then sends what is new in them. */
final class TailPoll {
  /** Where reading starts in the files that exist at the first poll. */
  enum Start {
    ROLLED_FILES,
    LIVE_FILE,
    END
  }

  /**
   * How to read.
   *
   * @param subject what is tailed; if it changes, {@code start} applies afresh
   * @param maximumAge past which a live file is not started on
   * @param grace how long the last line of a rolled file may still be completed
   */
  record Rules(
      String subject,
      Start start,
      LineCutter cutter,
      Optional<Duration> maximumAge,
      Duration grace,
      Clock clock,
      Writers writers) {}

  /** Bytes of one file, and its cursor before and after them. */
  private record Piece(Cursor before, Cursor after, Content content) {}

  private record Unread(FileVersion file, Cursor cursor, Fingerprint surveyed) {}

  private static final String SUBJECT = "tailing";
  private static final String LAST_ID = "files";

  private final Rules rules;
  private final State state;
  private final Source.Intake intake;
  private final Map<String, String> saved;
  private final boolean first;

  /** The start of a line that copy-and-truncate cut, and that goes on in the next file. */
  private final List<Piece> carried = new ArrayList<>();

  TailPoll(Rules rules, State state, Source.Intake intake) {
    this.rules = rules;
    this.state = state;
    this.intake = intake;
    saved = new HashMap<>(state.snapshot());
    saved.put(StateFormat.KEY, StateFormat.CURRENT);
    first = !rules.subject().equals(saved.get(SUBJECT));
  }

  /** The saved cursors, but for those of logs that the flow no longer names. */
  List<Cursor> cursorsOf(List<Path> logs) {
    return Cursor.allIn(saved).stream()
        .filter(cursor -> !first || logs.contains(cursor.log()))
        .toList();
  }

  /** Reads the files up to the sizes in the survey. */
  void run(Survey survey) throws IOException {
    List<Unread> files = record(survey);
    for (int i = 0; i < files.size(); i++) {
      Unread current = files.get(i);
      Cursor next = i + 1 < files.size() ? files.get(i + 1).cursor() : null;
      boolean continued =
          current.cursor().copy()
              && next != null
              && next.log().equals(current.cursor().log())
              && next.position() == 0;
      if (current.cursor().position() < current.file().size() && !isTooOld(current)) {
        read(current, continued);
      }
      if (!continued) {
        carried.clear();
      }
    }
  }

  private boolean isTooOld(Unread unread) {
    Duration age = unread.file().age(rules.clock());
    return unread.cursor().isLive()
        && unread.cursor().position() == 0
        && rules.maximumAge().filter(limit -> age.compareTo(limit) > 0).isPresent();
  }

  /** Gives each file a cursor, remembers what has changed, and returns the files to read. */
  private List<Unread> record(Survey survey) throws IOException {
    long lastId = Long.parseLong(saved.getOrDefault(LAST_ID, "0"));
    Map<String, String> wanted = new HashMap<>();
    List<Unread> files = new ArrayList<>();
    for (Survey.Finding found : survey.findings()) {
      Optional<Long> original = survey.positionOfOriginal(found);
      Cursor cursor = found.cursor;
      if (original.isPresent()) {
        long covered = Math.min(found.file.size(), original.get());
        cursor =
            found.cursor(
                cursor != null ? cursor.id() : ++lastId, true, Fingerprint.of(found.file, covered));
      } else {
        if (cursor == null) {
          cursor =
              found.cursor(
                  ++lastId,
                  survey.keptItsFile(found.log),
                  first ? start(found) : Fingerprint.EMPTY);
        }
        files.add(new Unread(found.file, cursor, found.surveyed));
      }
      wanted.put(cursor.stateKey(), cursor.stateValue());
    }
    survey.outOfReach().forEach(cursor -> wanted.put(cursor.stateKey(), cursor.stateValue()));
    wanted.put(SUBJECT, rules.subject());
    wanted.put(LAST_ID, Long.toString(lastId));
    wanted.put(StateFormat.KEY, StateFormat.CURRENT);
    if (!wanted.equals(saved)) {
      intake.admit(output -> replaceState(wanted, output));
    }
    return files;
  }

  private void replaceState(Map<String, String> wanted, Output output) throws IOException {
    StateFormat.stamp(output);
    requireUnchanged(state.snapshot().equals(saved));
    saved.keySet().stream()
        .filter(key -> !wanted.containsKey(key))
        .forEach(key -> output.remember(key, null));
    wanted.forEach(output::remember);
  }

  private Fingerprint start(Survey.Finding found) throws IOException {
    if (!found.isLive()) {
      return Fingerprint.of(
          found.file, rules.start() == Start.ROLLED_FILES ? 0 : found.file.size());
    }
    if (rules.start() != Start.END) {
      return Fingerprint.EMPTY;
    }
    try (LogFile file = LogFile.open(found.file)) {
      return Fingerprint.of(file, file.lastLineEnd(0, found.file.size()));
    }
  }

  private void read(Unread unread, boolean continued) throws IOException {
    FileVersion version = unread.file();
    try (LogFile file = LogFile.open(version)) {
      Cursor cursor = unread.cursor();
      long size = version.size();
      long from = cursor.position() > 0 ? cursor.position() : rules.cutter().start(file, size);
      for (long to; (to = rules.cutter().cut(file, from, size)) > from; from = to) {
        Piece piece = piece(file, cursor, from, to);
        requireUnchanged(cursor.position() > 0 || unread.surveyed().fits(file));
        cursor = send(piece);
      }
      if (from == size || cursor.isLive()) {
        return;
      }
      if (continued) {
        carried.add(piece(file, cursor, from, size));
      } else if (isFinished(version)) {
        send(piece(file, cursor, from, size));
      }
    }
  }

  private boolean isFinished(FileVersion file) throws IOException {
    return (rules.grace().isZero() || file.age(rules.clock()).compareTo(rules.grace()) >= 0)
        && !rules.writers().finished(List.of(file)).isEmpty();
  }

  private static Piece piece(LogFile file, Cursor cursor, long from, long to) throws IOException {
    Fingerprint further = Fingerprint.of(file, to);
    Content content =
        to - from <= LineCutter.USUAL_SIZE
            ? Content.of(file.read(from, (int) (to - from)))
            : Content.write(out -> file.copy(from, to, out));
    // Otherwise the file was truncated and has grown again, and these are not the next bytes.
    requireUnchanged(cursor.read().fits(file) && further.fits(file));
    return new Piece(cursor, cursor.advancedTo(further), content);
  }

  private Cursor send(Piece piece) throws IOException {
    List<Piece> pieces = new ArrayList<>(carried);
    pieces.add(piece);
    carried.clear();
    FlowFile flowFile =
        FlowFile.of(
            joined(pieces),
            Map.of(
                Attributes.FILENAME,
                filename(piece),
                Attributes.MIME_TYPE,
                "text/plain",
                "tailfile.original.path",
                piece.after().log().toString()));
    intake.admit(
        output -> {
          StateFormat.stamp(output);
          for (Piece part : pieces) {
            // The engine may have rolled the position back while this waited for room.
            requireUnchanged(
                part.before().stateValue().equals(state.get(part.before().stateKey())));
            output.remember(part.after().stateKey(), part.after().stateValue());
          }
          output.send(TailFile.SUCCESS, flowFile);
        });
    return piece.after();
  }

  private static Content joined(List<Piece> pieces) throws IOException {
    if (pieces.size() == 1) {
      return pieces.getFirst().content();
    }
    return Content.write(
        out -> {
          for (Piece part : pieces) {
            part.content().writeTo(out);
          }
        });
  }

  /** Offsets come round again after rotation, so a tag is added. A replay gets the same one. */
  private static String filename(Piece piece) {
    Cursor after = piece.after();
    long tag = Fingerprint.digest((after.stateKey() + after.stateValue()).getBytes(UTF_8));
    String range = piece.before().position() + "-" + after.position();
    return FileName.of(after.log()).with("." + range + "." + HexFormat.of().toHexDigits(tag));
  }

  private static void requireUnchanged(boolean unchanged) throws LogFile.RotatedException {
    if (!unchanged) {
      throw new LogFile.RotatedException();
    }
  }
}
