package dev.waystation.it.support;

import java.nio.file.Path;

/** Where things are. Maven runs the tests in their module's folder. */
public final class Project {
    public static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    public static final Path JAR = ROOT.resolve("cli/target/waystation.jar");
    public static final Path TEST_CLASSES = ROOT.resolve("integration-tests/target/test-classes");
    public static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
    public static final String CLASS_PATH = System.getProperty("java.class.path");

    private Project() {}
}
