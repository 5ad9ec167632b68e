package dev.runnel.engine.flow;

/** A value exactly as it was typed, and where. */
public record Scalar(String text, Location location) {}
