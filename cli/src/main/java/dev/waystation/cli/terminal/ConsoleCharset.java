package dev.waystation.cli.terminal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.nio.charset.Charset;
import java.util.Properties;
import java.util.function.BooleanSupplier;

/**
 * The encoding of a standard stream: a console's own, such as a code page of Windows, and otherwise UTF-8. ASCII counts as UTF-8,
 * since it only means that a service or a container has no locale.
 */
final class ConsoleCharset {
    private ConsoleCharset() {}

    /** The stream is {@code stdin}, {@code stdout} or {@code stderr}. */
    static Charset of(String stream) {
        return of(stream, System.getProperties(), ConsoleCharset::isInteractive);
    }

    static Charset of(String stream, Properties jvm, BooleanSupplier interactive) {
        if (stream.equals("stdin")) {
            Charset screen = of("stdout", jvm, interactive);
            return screen.equals(UTF_8) || interactive.getAsBoolean() ? screen : UTF_8;
        }
        // Java 17 names an encoding only for a console. From 19 on, a file or a pipe is given the system's.
        String forConsole = jvm.getProperty("sun." + stream + ".encoding");
        String name = forConsole != null ? forConsole : jvm.getProperty(stream + ".encoding", "UTF-8");
        Charset charset = Charset.isSupported(name) ? Charset.forName(name) : UTF_8;
        if (charset.equals(UTF_8) || charset.equals(US_ASCII)) {
            return UTF_8;
        }
        boolean isConsole = forConsole != null
                || !name.equalsIgnoreCase(jvm.getProperty("native.encoding"))
                || interactive.getAsBoolean();
        return isConsole ? charset : UTF_8;
    }

    /** Whether both input and output are a console. Java 22 to 24 have a Console for pipes too, and a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException before22) {
            return true;
        }
    }
}
