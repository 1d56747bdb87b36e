package dev.waystation.cli;

import dev.waystation.protocol.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
        List<String> names = new ArrayList<>(command.getSubcommands().keySet());
        names.addAll(command.getCommandSpec().optionsMap().keySet());
        return Spelling.nearest(typed, names);
    }

    static void report(CommandLine command, String problem) {
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + Printable.escape(problem));
    }
}
