package dev.waystation.cli;

import dev.waystation.cli.config.Spelling;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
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

    static int explain(ParameterException error, String[] arguments) {
        CommandLine command = error.getCommandLine();
        String problem = String.valueOf(error.getMessage());
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            problem += nearest(unmatched.getUnmatched().get(0), command)
                    .map(guess -> "; did you mean " + guess + "?")
                    .orElse("; see --help");
        }
        Terminal.report(command, problem);
        return ExitCode.USAGE;
    }

    static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof IOException || failure instanceof UsageException)) {
            throw failure;
        }
        Terminal.report(command, String.valueOf(failure.getMessage()));
        return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    /** Picocli's own guess at an option goes by its first two letters alone. */
    private static Optional<String> nearest(String typed, CommandLine command) {
        List<String> names = new ArrayList<>(command.getSubcommands().keySet());
        names.addAll(command.getCommandSpec().optionsMap().keySet());
        return Spelling.nearest(typed, names);
    }
}
