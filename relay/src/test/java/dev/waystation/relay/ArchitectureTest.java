package dev.waystation.relay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void theRelayUsesOnlyTheProtocolAndTheJdkWithNoSocketFileThreadOrClock() {
        JavaClasses relay = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.waystation.relay");
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.waystation.relay..",
                        "dev.waystation.protocol..",
                        "java..",
                        "org.jspecify..",
                        "com.google.errorprone.annotations..")
                .check(relay);
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(net\\..*|nio\\.(file|channels)\\..*|io\\.File.*|lang\\.(Thread|System)|time\\.Clock|.*Executor.*)")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(relay);
    }
}
