package dev.waystation.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Runs tools of this machine. */
public final class Commands {
    private Commands() {}

    /** Returns all that the command wrote, and throws if it failed. */
    public static String run(String... command) throws IOException {
        return run(new ProcessBuilder(command));
    }

    public static String run(ProcessBuilder builder) throws IOException {
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", builder.command()) + " failed: " + output);
        }
        return output;
    }

    public static String jdkTool(String name) {
        return Project.JAVA_HOME.resolve("bin").resolve(name).toString();
    }
}
