package dev.runnel.api;

/**
 * What a spec builds. A constructor only reads its configuration, since {@code validate} runs it
 * too: connect on first use. A step that is {@link AutoCloseable} is closed when the flow stops.
 */
public sealed interface Step permits Processor, BatchProcessor, Source {}
