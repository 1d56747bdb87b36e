package dev.waystation.cli.terminal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the arguments and variables as UTF-8, as the manual promises for every locale. Under {@code LC_ALL=C}, which services
 * often have, JDK 17 and 25 both hand {@code main} two U+FFFD for a letter of two bytes, whatever {@code file.encoding} and
 * {@code sun.jnu.encoding} are set to. Only Linux's {@code /proc} still has the bytes.
 */
public final class Utf8Arguments {
    private static final String GARBLED = "\uFFFD";

    private Utf8Arguments() {}

    public static List<String> decode(String[] args) {
        List<String> given = List.of(args);
        if (!String.join("", given).contains(GARBLED)) {
            return given;
        }
        try {
            return recover(given, Files.readAllBytes(Path.of("/proc/self/cmdline")));
        } catch (IOException e) {
            return given; // Not Linux: nothing else has the bytes.
        }
    }

    /** The environment is garbled in the same way. */
    static Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        if (String.join("", variables.values()).contains(GARBLED)) {
            try {
                for (String entry :
                        new String(Files.readAllBytes(Path.of("/proc/self/environ")), UTF_8).split("\0", -1)) {
                    String[] parts = entry.split("=", 2);
                    variables.replace(parts[0], parts[parts.length - 1]);
                }
            } catch (IOException e) {
                return variables; // Not Linux.
            }
        }
        return variables;
    }

    /** The command line is Java's own arguments and then the program's, each ended by a zero byte. */
    static List<String> recover(List<String> given, byte[] commandLine) {
        String[] words = new String(commandLine, ISO_8859_1).split("\0", -1);
        int first = words.length - 1 - given.size();
        List<String> recovered = new ArrayList<>(given);
        for (int i = Math.max(0, -first); i < given.size(); i++) {
            byte[] bytes = words[first + i].getBytes(ISO_8859_1);
            // They differ if the argument came from one of Java's @files.
            if (new String(bytes, US_ASCII).equals(given.get(i))) {
                recovered.set(i, new String(bytes, UTF_8));
            }
        }
        return recovered;
    }
}
