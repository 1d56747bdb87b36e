package dev.waystation.it.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.CompositeArchRule;
import dev.waystation.it.support.Project;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the compiled modules to the table in docs/contributing/architecture.md. The relay has a test of its own. */
class ModuleTableTest {
    private static final List<String> LIBRARIES = List.of(
            "protocol",
            "router-core",
            "router-service",
            "router-client",
            "router-testkit",
            "router-fleet",
            "router-admin",
            "router-portmap",
            "router-jwt",
            "relay-transport");
    private static final List<String> JDK_AND_ANNOTATIONS =
            List.of("java..", "javax..", "org.jspecify..", "com.google.errorprone.annotations..");

    private static final Pattern IMPURE_TYPES = anyOf(
            "java\\.(io|net|sql|nio\\.channels|nio\\.file|util\\.(concurrent|logging|random))\\..*",
            "java\\.lang\\.(Thread|Runtime|Process|ProcessBuilder|ProcessHandle)",
            "java\\.time\\.(Clock|InstantSource)",
            "java\\.util\\.(Calendar|Date|Timer)",
            "java\\..*Random");

    /** Plain values, and the types in the signatures of the ports for starting a router and for randomness. */
    private static final Pattern HARMLESS_TYPES = anyOf(
            "java\\.io\\.(ByteArrayOutputStream|Closeable|IOException|Serializable)",
            "java\\.net\\.(Inet.*Address|SocketOption)",
            "java\\.util\\.concurrent\\.TimeUnit",
            "java\\.util\\.random\\.RandomGenerator");

    private static final Set<String> IMPURE_METHODS = Set.of(
            "java.lang.Math.random",
            "java.lang.StrictMath.random",
            "java.lang.Object.wait",
            "java.net.InetAddress.getAllByName",
            "java.net.InetAddress.getByName",
            "java.net.InetAddress.getCanonicalHostName",
            "java.net.InetAddress.getHostName",
            "java.net.InetAddress.getLocalHost",
            "java.net.InetSocketAddress.getHostName",
            "java.util.Collections.shuffle",
            "java.util.UUID.randomUUID",
            "java.util.concurrent.TimeUnit.sleep",
            "java.util.random.RandomGenerator.getDefault",
            "java.util.random.RandomGenerator.of");

    private static final ArchRule PURITY = CompositeArchRule.of(noClasses()
                    .should()
                    .dependOnClassesThat(describe("do I/O, run threads or are random", ModuleTableTest::isImpure)))
            .and(noClasses()
                    .should()
                    .accessTargetWhere(describe("it reaches out of the program", ModuleTableTest::reachesOut)));

    private static final Map<String, JavaClasses> IMPORTED = new ConcurrentHashMap<>();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            protocol        | protocol                                          | net.jpountz.lz4
            router-core     | router.core protocol                              |
            router-service  | router.service router.core protocol files         | io.netty org.slf4j
            router-client   | router.client protocol                            |
            router-testkit  | router.testkit router.client router.core protocol |
            router-fleet    | router.fleet router.core files                    | com.zaxxer.hikari org.slf4j
            router-admin    | router.admin router.service router.core protocol  | io.netty io.prometheus com.fasterxml.jackson.core org.slf4j
            router-jwt      | router.jwt router.core files                      | com.nimbusds org.slf4j
            router-portmap  | router.portmap protocol                           | org.slf4j org.w3c.dom org.xml.sax
            relay-transport | relay.transport relay router.client protocol files| com.fasterxml.jackson
            """)
    void aLibraryUsesOnlyWhatItsRowAllows(String module, String ours, String others) {
        List<String> allowed = new ArrayList<>(JDK_AND_ANNOTATIONS);
        words(ours).forEach(name -> allowed.add("dev.waystation." + name + ".."));
        words(others).forEach(name -> allowed.add(name + ".."));

        classes()
                .should()
                .resideInAPackage("dev.waystation." + words(ours).get(0) + "..")
                .andShould()
                .onlyDependOnClassesThat(resideInAnyPackage(allowed.toArray(String[]::new)))
                .check(classesOf(module));
    }

    @ParameterizedTest
    @ValueSource(strings = {"protocol", "router-core"})
    void hasNoIoThreadsClockOrRandomnessOfItsOwn(String module) {
        PURITY.check(classesOf(module));
    }

    @Test
    void thatRuleCatchesTheServiceAtEachOfThem() {
        assertThat(PURITY.evaluate(classesOf("router-service"))
                        .getFailureReport()
                        .toString())
                .contains("java.net.NetworkInterface", "java.lang.Thread", "System.nanoTime", "SecureRandom");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cli", "examples", "examples/arena", "integration-tests"})
    void usesPublicApiOnly(String module) throws IOException {
        Set<String> hidden = new HashSet<>();
        Set<String> all = new HashSet<>();
        for (String library : LIBRARIES) {
            Set<String> api = apiOf(library);
            for (JavaClass type : classesOf(library)) {
                all.add(type.getPackageName());
                if (!api.contains(type.getPackageName())) {
                    hidden.add(type.getPackageName());
                }
            }
        }
        assertThat(hidden).contains("dev.waystation.protocol.internal.frame");
        DescribedPredicate<JavaClass> internal = describe(
                "are not exported to everyone",
                type -> hidden.contains(type.getPackageName())
                        || type.getPackageName().matches("dev\\.waystation\\.relay\\b.*\\.internal\\b.*"));

        // In a library's package, a class could reach what is package-private.
        noClasses()
                .should()
                .dependOnClassesThat(internal)
                .orShould()
                .resideInAnyPackage(all.toArray(String[]::new))
                .check(classesOf(module));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cli", "router-admin", "router-fleet"})
    void hasNoCircleBetweenItsPackages(String module) {
        slices().matching("dev.waystation.(**)").should().beFreeOfCycles().check(classesOf(module));
    }

    @Test
    void noLibraryExportsAnInternalPackageToEveryone() throws IOException {
        for (String library : LIBRARIES) {
            assertThat(apiOf(library)).isNotEmpty().noneMatch(name -> name.contains(".internal"));
        }
    }

    private static boolean isImpure(JavaClass type) {
        return IMPURE_TYPES.matcher(type.getName()).matches()
                && !HARMLESS_TYPES.matcher(type.getName()).matches();
    }

    private static boolean reachesOut(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        return IMPURE_METHODS.contains(owner.getName() + "." + access.getName())
                || (owner.isEquivalentTo(System.class) && !access.getName().equals("arraycopy"))
                || (owner.getPackageName().equals("java.time")
                        && access.getName().equals("now"));
    }

    private static Set<String> apiOf(String library) throws IOException {
        byte[] descriptor = Files.readAllBytes(outputOf(library).resolve("module-info.class"));
        Set<String> api = new HashSet<>();
        for (Exports exports :
                ModuleDescriptor.read(ByteBuffer.wrap(descriptor)).exports()) {
            if (!exports.isQualified()) {
                api.add(exports.source());
            }
        }
        return api;
    }

    private static JavaClasses classesOf(String module) {
        return IMPORTED.computeIfAbsent(module, name -> new ClassFileImporter().importPath(outputOf(name)));
    }

    private static Path outputOf(String module) {
        return module.equals("integration-tests")
                ? Project.TEST_CLASSES
                : Project.ROOT.resolve(module).resolve("target/classes");
    }

    private static Pattern anyOf(String... names) {
        return Pattern.compile(String.join("|", names));
    }

    private static List<String> words(String cell) {
        return cell == null ? List.of() : List.of(cell.split(" "));
    }
}
