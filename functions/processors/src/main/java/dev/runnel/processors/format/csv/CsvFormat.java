package dev.runnel.processors.format.csv;

import static dev.runnel.records.csv.CsvDialect.NONE;

import dev.runnel.records.csv.CsvDialect;
import java.nio.charset.Charset;

/** The dialects that have a name. */
enum CsvFormat {
  CUSTOM(',', '"', NONE, "\n"),
  RFC_4180(',', '"', NONE, "\r\n"),
  EXCEL(',', '"', NONE, "\r\n"),
  TABS('\t', '"', NONE, "\r\n"),
  MYSQL('\t', NONE, '\\', "\n"),
  INFORMIX('|', '"', '\\', "\n"),
  INFORMIX_CSV(',', '"', NONE, "\n");

  private final char separator;
  private final char quote;
  private final char escape;
  private final String rowEnding;

  CsvFormat(char separator, char quote, char escape, String rowEnding) {
    this.separator = separator;
    this.quote = quote;
    this.escape = escape;
    this.rowEnding = rowEnding;
  }

  CsvDialect dialect(Charset charset, boolean reading) {
    return new CsvDialect(
        separator,
        quote,
        escape,
        NONE,
        this == MYSQL ? "\\N" : null,
        reading && this == TABS,
        charset);
  }

  String rowEnding() {
    return rowEnding;
  }
}
