package dev.runnel.records.sql;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes queries from a grammar, using each of its forms at least once. */
final class QueryGenerator {
  private static final Pattern BLANK = Pattern.compile("\\{([a-z ]+)}");
  private static final int DEEPEST = 3;
  private static final int COLUMNS_IN_A_QUERY = 4;
  private static final int QUERIES_OF_EACH_FORM = 4;

  private final Map<String, List<String>> rules = new HashMap<>();
  private final Map<String, Deque<String>> unused = new HashMap<>();
  private final Random random;

  QueryGenerator(long seed) throws IOException {
    random = new Random(seed);
    List<String> forms = new ArrayList<>();
    for (String line : SqlCase.lines("grammar.txt")) {
      if (line.endsWith(":")) {
        forms = new ArrayList<>();
        rules.put(line.replace(":", ""), forms);
      } else {
        forms.add(line);
      }
    }
  }

  List<String> queries() {
    List<String> queries = new ArrayList<>();
    for (String rule :
        List.of("int", "long", "double", "decimal", "text", "bool", "date", "stamp", "window")) {
      addSelecting(rule, "select id, %s from flowfile", queries);
    }
    addSelecting("aggregate", "select %s from flowfile", queries);
    addSelecting("aggregate", "select k, %s from flowfile group by k", queries);
    for (String form : rules.get("query")) {
      for (int i = 0; i < QUERIES_OF_EACH_FORM; i++) {
        queries.add(fill(form, 1));
      }
    }
    return queries.stream().distinct().toList();
  }

  private void addSelecting(String rule, String shape, List<String> queries) {
    List<String> forms = rules.get(rule);
    for (int i = 0; i < forms.size(); i += COLUMNS_IN_A_QUERY) {
      List<String> some = forms.subList(i, Math.min(i + COLUMNS_IN_A_QUERY, forms.size()));
      queries.add(shape.replace("%s", fill(String.join(", ", some), 1)));
    }
  }

  private String fill(String form, int depth) {
    return BLANK
        .matcher(form)
        .replaceAll(
            blank -> Matcher.quoteReplacement(fill(draw(blank.group(1), depth), depth + 1)));
  }

  /** Forms are dealt like cards, so that none comes twice before all have come once. */
  private String draw(String rule, int depth) {
    boolean leaf =
        rules.containsKey(rule + " leaf") && (depth >= DEEPEST || random.nextInt(4) == 0);
    String name = leaf ? rule + " leaf" : rule;
    Deque<String> deck = unused.computeIfAbsent(name, _ -> new ArrayDeque<>());
    if (deck.isEmpty()) {
      List<String> forms = new ArrayList<>(rules.get(name));
      Collections.shuffle(forms, random);
      deck.addAll(forms);
    }
    return deck.pop();
  }
}
