package dev.waystation.cli;

import dev.waystation.protocol.Printable;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever went wrong into one line and an exit status. Only a bug gets a stack trace. */
final class ErrorReport {
    private ErrorReport() {}

    static int explain(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        String problem = String.valueOf(mistake.getMessage());
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            problem += nearest(unmatched.getUnmatched().get(0), command)
                    .map(guess -> "; did you mean " + guess + "?")
                    .orElse("; see --help");
        }
        report(command, problem);
        return ExitCode.USAGE;
    }

    static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof IOException || failure instanceof Mistake)) {
            throw failure;
        }
        report(command, String.valueOf(failure.getMessage()));
        return failure instanceof Mistake ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    /** Picocli's own guess at an option goes by its first two letters alone. */
    private static Optional<String> nearest(String typed, CommandLine command) {
        return Stream.concat(
                        command.getCommandSpec().optionsMap().keySet().stream(),
                        command.getSubcommands().keySet().stream())
                .filter(name -> edits(typed, name) <= name.length() / 3)
                .min(Comparator.comparingInt(name -> edits(typed, name)));
    }

    /** The Levenshtein distance. */
    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] above = row.clone();
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replace = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(replace, Math.min(row[j], above[j + 1]) + 1);
            }
        }
        return row[to.length()];
    }

    private static void report(CommandLine command, String problem) {
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + Printable.escape(problem));
    }
}
