package dev.waystation.relay.transport;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The layout of both of the relay's modules. */
class PackagesTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.waystation.relay", "dev.waystation.protocol.relay");

    @Test
    void internalPackagesHaveNoCircles() {
        slices().matching("dev.waystation.(**).internal.(*)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void noInternalTypeSharesANameWithAnExportedOne() {
        List<String> exported = CLASSES.stream()
                .filter(type -> !isInternal(type) && type.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaClass::getSimpleName)
                .toList();

        assertThat(CLASSES.stream().filter(PackagesTest::isInternal).map(JavaClass::getSimpleName))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(exported);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().contains(".internal.");
    }
}
