package dev.waystation.cli;

import dev.waystation.cli.terminal.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a completion script for bash or zsh.",
        footer = {"", "Example:", "  source <(waystation completion)"})
final class CompletionCommand implements Runnable {
    private final Terminal terminal;
    private final CommandLine commands;

    CompletionCommand(Terminal terminal, CommandLine commands) {
        this.terminal = terminal;
        this.commands = commands;
    }

    @Override
    public void run() {
        terminal.out().print(AutoComplete.bash(commands.getCommandName(), commands));
        terminal.out().flush();
    }
}
