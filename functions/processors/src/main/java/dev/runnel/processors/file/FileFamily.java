package dev.runnel.processors.file;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that read and write files. */
public final class FileFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(
        GetFile.SPEC, ListFile.SPEC, FetchFile.SPEC, PutFile.SPEC, TailFile.SPEC, PutHdfs.SPEC);
  }
}
