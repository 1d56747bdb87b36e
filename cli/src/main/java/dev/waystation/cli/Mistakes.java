package dev.waystation.cli;

import dev.waystation.protocol.Printable;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever went wrong into one line and an exit status. Only a bug gets a stack trace. */
final class Mistakes {
    private Mistakes() {}

    static int explain(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        String problem = String.valueOf(mistake.getMessage());
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            List<String> guesses = unmatched.getSuggestions();
            problem += guesses.isEmpty() ? "; see --help" : "; did you mean " + guesses.get(0) + "?";
        }
        report(command, problem);
        return ExitCode.USAGE;
    }

    static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof IOException)) {
            throw failure;
        }
        report(command, String.valueOf(failure.getMessage()));
        return ExitCode.SOFTWARE;
    }

    private static void report(CommandLine command, String problem) {
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + Printable.escape(problem));
    }
}
