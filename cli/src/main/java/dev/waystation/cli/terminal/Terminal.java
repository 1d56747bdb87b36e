package dev.waystation.cli.terminal;

import dev.waystation.protocol.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Where a command reads and writes. Results go to {@code out}; logs, notices and errors go to {@code err}. */
public record Terminal(Reader in, PrintWriter out, PrintWriter err, Map<String, String> environment) {
    /**
     * Every command reads its variables from here, so that one secret means the same to all. A secret's file ends in a line
     * feed, a file of variables from Windows leaves a return on each, and Compose passes an empty one for one that is not set.
     */
    public Terminal {
        environment = environment.entrySet().stream()
                .filter(variable -> !variable.getValue().isBlank())
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, variable -> variable.getValue().strip()));
    }

    public static Terminal ofProcess() {
        return new Terminal(
                new InputStreamReader(System.in, ConsoleCharset.of("stdin")),
                writerOf(FileDescriptor.out, "stdout"),
                writerOf(FileDescriptor.err, "stderr"),
                Utf8Arguments.environment());
    }

    /** Writes one line about a problem, in the name of the command that met it. */
    public static void report(CommandLine command, String problem) {
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + Printable.escape(problem));
    }

    @Override
    public String toString() {
        return "a terminal"; // The environment may hold secrets.
    }

    private static PrintWriter writerOf(FileDescriptor descriptor, String name) {
        return new PrintWriter(new FileOutputStream(descriptor), true, ConsoleCharset.of(name));
    }
}
