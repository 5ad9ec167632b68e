package dev.runnel.processors.table.write;

import dev.runnel.records.value.Conversions;
import java.util.function.Function;

/**
 * How values are made to fit their columns.
 *
 * @param textToBytes reads text that is meant for a binary column
 * @param rounds whether a number or a time may be rounded to its column's digits
 */
public record ValueRules(
    Conversions conversions, Function<String, byte[]> textToBytes, boolean rounds) {}
