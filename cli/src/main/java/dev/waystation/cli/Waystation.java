package dev.waystation.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;

/** The entry point of the {@code waystation} command. */
@Command(
        name = "waystation",
        description = "Multiplayer for Java games without writing a server.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Waystation.Version.class)
public final class Waystation {
    /** orion2re starts its router with one of these in front of the options. */
    private static final Set<String> STOCK_PREFIXES = Set.of("router", "--router");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            order = 1000,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Waystation() {}

    /** Exits with 0 on success, 1 on failure and 2 for a mistake in the arguments. */
    public static void main(String[] args) {
        Terminal terminal = Terminal.ofProcess();
        System.exit(run(terminal, List.of(args)));
    }

    static int run(Terminal terminal, List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        boolean serving = !words.isEmpty() && words.get(0).equals("serve");
        if (serving && words.size() > 1 && STOCK_PREFIXES.contains(words.get(1))) {
            words.remove(1);
        }
        CommandLine commands = new CommandLine(new Waystation()).addSubcommand(ServeCommand.create(terminal));
        return commands.setOut(terminal.out())
                .setErr(terminal.err())
                .setOverwrittenOptionsAllowed(true)
                .setAllowOptionsAsOptionParameters(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Mistakes::explain)
                .setExecutionExceptionHandler(Mistakes::explainFailure)
                .execute(words.toArray(String[]::new));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Waystation.class.getPackage().getImplementationVersion();
            return new String[] {"waystation " + (version != null ? version : "(unpackaged)")};
        }
    }
}
