package dev.runnel.processors.update;

import dev.runnel.records.path.RecordPath;

/** One of the user's properties: which fields to set, and to what. */
record Assignment(RecordPath target, Replacement value) {}
