package dev.waystation.it.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.waystation.it.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Rules for the packages of every library, whichever there are, and of the command. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PackagesTest {
    private static final String[] HIDDEN = {"..internal..", "dev.waystation.cli.."};

    private final JavaClasses product;

    PackagesTest() throws IOException {
        try (Stream<Path> folders = Files.list(Project.ROOT)) {
            product = new ClassFileImporter()
                    .importPaths(folders.filter(folder -> folder.endsWith("cli")
                                    || Files.exists(folder.resolve("src/main/java/module-info.java")))
                            .map(folder -> folder.resolve("target/classes"))
                            .toList());
        }
    }

    @Test
    void internalPackagesHaveNoCircles() {
        slices().matching("dev.waystation.(**)")
                .should()
                .beFreeOfCycles()
                .check(product.that(resideInAnyPackage(HIDDEN)));
    }

    @Test
    void noInternalTypeSharesItsNameWithAnExportedOne() {
        List<JavaClass> types =
                product.stream().filter(JavaClass::isTopLevelClass).toList();
        Set<String> exported = types.stream()
                .filter(PackagesTest::isExported)
                .map(JavaClass::getSimpleName)
                .collect(toSet());

        assertThat(exported).contains("Session", "Router", "Relay");
        assertThat(types.stream().filter(type -> !isExported(type) && exported.contains(type.getSimpleName())))
                .extracting(JavaClass::getName)
                .isEmpty();
    }

    private static boolean isExported(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && !resideInAnyPackage(HIDDEN).test(type);
    }
}
