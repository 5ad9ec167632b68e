package dev.runnel.processors.file.storage;

import java.util.Optional;

/** How HDFS stores new files. Whatever is absent is left to its configuration. */
public record BlockLayout(Optional<Long> blockSize, Optional<Integer> replication) {}
