package dev.waystation.it.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.waystation.it.support.AgainstEachRelease;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Release;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.cmp.JarArchiveComparatorOptions.ClassPathMode;
import japicmp.config.Options;
import japicmp.filter.ClassFilter;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.OutputFilter;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.Modifier;
import javassist.NotFoundException;
import org.junit.jupiter.api.io.TempDir;

/** What compiled or linked against a release's exported packages still does, as far as japicmp can tell. */
class ApiCompatibilityTest {
    @TempDir
    Path folder;

    @AgainstEachRelease
    void everyLibraryIsSourceAndBinaryCompatible(Release release) throws IOException {
        List<String> breaks = new ArrayList<>();
        try (Stream<Path> libraries = Files.list(release.libraries())) {
            for (Path released : libraries.toList()) {
                breaks.addAll(breaks(release, released, jarOf(classesOf(released))));
            }
        }

        assertThat(breaks).isEmpty();
    }

    @AgainstEachRelease
    void everyModuleKeepsItsNameItsExportsAndWhatItPassesOn(Release release) throws IOException {
        try (Stream<Path> libraries = Files.list(release.libraries())) {
            assertSoftly(softly -> libraries.forEach(released -> {
                ModuleDescriptor before = descriptorOf(released);
                ModuleDescriptor now = descriptorOf(classesOf(released));
                softly.assertThat(now.name()).isEqualTo(before.name());
                softly.assertThat(apiOf(now)).containsAll(apiOf(before));
                softly.assertThat(transitiveOf(now)).containsAll(transitiveOf(before));
            }));
        }
    }

    @AgainstEachRelease
    void aMissingClassIsReported(Release release) throws IOException {
        Path released = release.libraries().resolve("router-client.jar");
        Path onlyGameHelpers = jarOf(classesOf(released), "dev/waystation/router/client/game");

        assertThat(breaks(release, released, onlyGameHelpers))
                .anyMatch(report -> report.contains("dev.waystation.router.client.Multiplayer"));
    }

    /** One report for each class that has changed incompatibly. */
    private static List<String> breaks(Release release, Path released, Path current) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setClassPathMode(ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(
                List.of((released + File.pathSeparator + release.classPath()).split(File.pathSeparator)));
        options.setNewClassPath(List.of((current + File.pathSeparator + Project.CLASS_PATH).split(File.pathSeparator)));
        options.setNoAnnotations(true);
        for (String exported : apiOf(descriptorOf(released))) {
            options.getFilters().getIncludes().add(new JavadocLikePackageFilter(exported, /* exclusive= */ true));
        }
        options.getFilters().getExcludes().add((ClassFilter) ApiCompatibilityTest::isInsideAHiddenClass);
        List<JApiClass> types = new JarArchiveComparator(options)
                .compare(new JApiCmpArchive(released.toFile(), "old"), new JApiCmpArchive(current.toFile(), "new"));

        Options output = Options.newDefault();
        output.setAccessModifier(AccessModifier.PROTECTED);
        output.setOutputOnlyModifications(true);
        new OutputFilter(output).filter(types);
        return types.stream()
                .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                .map(type -> new StdoutOutputGenerator(output, new ArrayList<>(List.of(type))).generate())
                .toList();
    }

    /** The members of an interface are public even where the interface is not. */
    private static boolean isInsideAHiddenClass(CtClass type) {
        try {
            CtClass outer = type.getDeclaringClass();
            return outer != null
                    && ((outer.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0
                            || isInsideAHiddenClass(outer));
        } catch (NotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path classesOf(Path released) {
        return Project.ROOT.resolve(released.getFileName().toString().replace(".jar", "/target/classes"));
    }

    private Path jarOf(Path classes) throws IOException {
        return jarOf(classes, "dev");
    }

    /** japicmp reads only archives, and {@code mvn test} makes none. */
    private Path jarOf(Path classes, String part) throws IOException {
        Path jar = Files.createTempFile(folder, "library", ".jar");
        int status = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "-c0f", jar.toString(), "-C", classes.toString(), part);
        assertThat(status).as("packing %s", classes).isZero();
        return jar;
    }

    private static ModuleDescriptor descriptorOf(Path module) {
        return ModuleFinder.of(module).findAll().iterator().next().descriptor();
    }

    private static List<String> apiOf(ModuleDescriptor module) {
        return module.exports().stream()
                .filter(exports -> !exports.isQualified())
                .map(Exports::source)
                .toList();
    }

    private static List<String> transitiveOf(ModuleDescriptor module) {
        return module.requires().stream()
                .filter(requires -> requires.modifiers().contains(Requires.Modifier.TRANSITIVE))
                .map(Requires::name)
                .toList();
    }
}
