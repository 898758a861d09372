package weir;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final List<String> ROLES =
      List.of("ingestion", "processing", "deadletter", "query", "delivery", "console");

  private static final JavaClasses WEIR =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("weir");

  static List<String> roles() {
    return ROLES.stream().filter(role -> WEIR.containPackage("weir." + role)).toList();
  }

  @ParameterizedTest
  @MethodSource("roles")
  void onlyTheWiringKnowsARole(String role) {
    noClasses()
        .that()
        .resideOutsideOfPackages("weir." + role + "..", "weir.serve..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("weir." + role + "..")
        .check(WEIR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "log.kafka",
        "store.sqlite",
        "store.mongo",
        "catalog.sqlite",
        "catalog.postgres",
        "cache.redis",
        "cache.caffeine"
      })
  void onlyTheWiringNamesAnAdapter(String adapter) {
    noClasses()
        .that()
        .resideOutsideOfPackages("weir." + adapter + "..", "weir.serve..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("weir." + adapter + "..")
        .check(WEIR);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.kafka.., weir.log.kafka",
    "com.mongodb.., weir.store.mongo",
    "org.bson.., weir.store.mongo",
    "org.sqlite.., weir.*.sqlite",
    "org.postgresql.., weir.catalog.postgres",
    "io.lettuce.., weir.cache.redis",
    "io.vertx.., weir.http"
  })
  void eachDriverStaysInItsAdapter(String driver, String adapter) {
    noClasses()
        .that()
        .resideOutsideOfPackage(adapter)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(driver)
        .check(WEIR);
  }

  @Test
  void theDeliveryEngineKnowsNoServerClass() {
    noClasses()
        .that()
        .resideInAPackage("weir.engine..")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage("weir..")
                .and(
                    JavaClass.Predicates.resideOutsideOfPackages(
                        "weir.engine..", "weir.value", "weir.settings", "weir.expression..")))
        .check(WEIR);
  }
}
