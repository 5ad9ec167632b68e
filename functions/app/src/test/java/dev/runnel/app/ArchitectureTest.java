package dev.runnel.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("dev.runnel");

  @Test
  void dependenciesPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("records")
        .definedBy("dev.runnel.records..")
        .layer("api")
        .definedBy("dev.runnel.api..")
        .layer("engine")
        .definedBy("dev.runnel.engine..")
        .layer("processors")
        .definedBy("dev.runnel.processors..", "dev.runnel.connectors..")
        .layer("app")
        .definedBy("dev.runnel.app..")
        .whereLayer("records")
        .mayNotAccessAnyLayer()
        .whereLayer("api")
        .mayOnlyAccessLayers("records")
        .whereLayer("engine")
        .mayOnlyAccessLayers("api", "records")
        .whereLayer("processors")
        .mayOnlyAccessLayers("api", "records")
        .whereLayer("app")
        .mayOnlyAccessLayers("engine", "api", "records")
        .check(SOURCE);
  }

  @Test
  void onlyTheAppKnowsQuarkus() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.runnel.app..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.quarkus..", "jakarta.enterprise..", "jakarta.inject..")
        .check(SOURCE);
  }
}
