package dev.runnel.records.json;

import org.jspecify.annotations.Nullable;

/**
 * How to read JSON.
 *
 * @param startingField the member of each document that holds the records; null for the document
 * @param longestString the most characters in one string
 * @param sliceSize about how many bytes make a chunk
 */
public record JsonOptions(
    @Nullable String startingField, boolean allowsComments, int longestString, int sliceSize) {}
