package dev.waystation.cli.relay;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.terminal.Units;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import dev.waystation.relay.transport.BackupSchedule;
import dev.waystation.relay.transport.HostOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands by which a host changes a world, whether or not its hub runs. */
final class OrderCommands {
    private static final Set<HostOrder.Kind> FOR_ANY_KEY =
            Set.of(HostOrder.Kind.BAN, HostOrder.Kind.UNBAN, HostOrder.Kind.ALLOW, HostOrder.Kind.DISALLOW);

    private OrderCommands() {}

    static void addTo(CommandLine relay, OrderSender sender) {
        add(relay, new OnPlayer(sender, HostOrder.Kind.KICK, "Kicked"), "End a player's session. They may join again.");
        add(relay, new OnPlayer(sender, HostOrder.Kind.BAN, "Banned"), "End a player's session, and refuse their key.");
        add(relay, new OnPlayer(sender, HostOrder.Kind.UNBAN, "Lifted the ban on"), "Lift a ban.");
        add(relay, new OnPlayer(sender, HostOrder.Kind.ALLOW, "Allowed"), "Put a key on the allow list.");
        add(
                relay,
                new OnPlayer(sender, HostOrder.Kind.DISALLOW, "No longer allowed:"),
                "Take a key off the allow list.");
        relay.addSubcommand(new AllowList(sender));
        add(
                relay,
                new OnPlayer(sender, HostOrder.Kind.RESET, "Reset"),
                "Let a player whose save is lost come back with another, or with a new game.");
        add(
                relay,
                new OnPlayer(sender, HostOrder.Kind.FORGET, "Forgot"),
                "Take a player and their ghosts out of the world.");
        relay.addSubcommand(new Announce(sender))
                .addSubcommand(new Frontier(sender))
                .addSubcommand(new Backups(sender));
    }

    private static void add(CommandLine relay, OnPlayer command, String description) {
        CommandSpec spec =
                CommandSpec.forAnnotatedObject(command).name(command.kind.name().toLowerCase(Locale.ROOT));
        spec.usageMessage().description(description);
        relay.addSubcommand(new CommandLine(spec));
    }

    @Command(sortOptions = false)
    static final class OnPlayer implements Callable<Integer> {
        @Parameters(paramLabel = "PLAYER", description = "A handle, or the start of a key's fingerprint.")
        String player = "";

        private final OrderSender sender;
        private final HostOrder.Kind kind;
        private final String done;

        OnPlayer(OrderSender sender, HostOrder.Kind kind, String done) {
            this.sender = sender;
            this.kind = kind;
            this.done = done;
        }

        @Override
        public Integer call() throws IOException, InterruptedException {
            WorldReport world = sender.readWorld();
            String owner = PlayerLookup.ownerOf(player, world, FOR_ANY_KEY.contains(kind));
            return sender.send(
                    world, () -> new HostOrder(kind, owner), done + " " + PlayerLookup.nameOf(owner, world) + ".");
        }
    }

    @Command(name = "allow-list", description = "Admit only the allowed keys, or everyone again.", sortOptions = false)
    static final class AllowList implements Callable<Integer> {
        enum Position {
            ON,
            OFF
        }

        @Parameters(paramLabel = "on|off")
        Position position = Position.OFF;

        private final OrderSender sender;

        AllowList(OrderSender sender) {
            this.sender = sender;
        }

        @Override
        public Integer call() throws IOException, InterruptedException {
            WorldReport world = sender.readWorld();
            boolean on = position == Position.ON;
            return sender.send(
                    world,
                    () -> HostOrder.allowListOnly(on),
                    on
                            ? "Only the keys on the allow list may join. It has "
                                    + world.allowed().size() + "."
                            : "Anyone who is not banned may join.");
        }
    }

    @Command(
            name = "announce",
            description = "Tell everyone who is there, or who comes within ten minutes.",
            sortOptions = false)
    static final class Announce implements Callable<Integer> {
        @Parameters(paramLabel = "TEXT", arity = "1..*")
        List<String> words = new ArrayList<>();

        private final OrderSender sender;

        Announce(OrderSender sender) {
            this.sender = sender;
        }

        @Override
        public Integer call() throws IOException, InterruptedException {
            return sender.send(sender.readWorld(), () -> HostOrder.announce(String.join(" ", words)), "Announced.");
        }
    }

    @Command(name = "frontier", description = "Set the time at which new games start.", sortOptions = false)
    static final class Frontier implements Callable<Integer> {
        @Parameters(paramLabel = "TIME", description = "Such as 2000-01-01T12:00:00Z.")
        String time = "";

        private final OrderSender sender;

        Frontier(OrderSender sender) {
            this.sender = sender;
        }

        @Override
        public Integer call() throws IOException, InterruptedException {
            return sender.send(
                    sender.readWorld(),
                    () -> new HostOrder(HostOrder.Kind.SET_FRONTIER, time),
                    "New players start at " + time + ", until a player whose clock is ahead moves that on.");
        }
    }

    @Command(name = "backups", description = "Have the hub write backups on a schedule.", sortOptions = false)
    static final class Backups implements Callable<Integer> {
        @Parameters(paramLabel = "FOLDER", arity = "0..1", description = "Where the hub is to put them.")
        @Nullable
        Path folder;

        @Option(
                names = "--every",
                paramLabel = "TIME",
                converter = Converters.TimeOrZero.class,
                description = "The time between two. Default: 6h.")
        Duration interval = Duration.ofHours(6);

        @Option(
                names = "--keep",
                paramLabel = "N",
                converter = Converters.Count.class,
                description = "How many to keep. Default: ${DEFAULT-VALUE}.")
        int keep = 28;

        @Option(names = "--off", description = "Write no more.")
        boolean off;

        private final OrderSender sender;

        Backups(OrderSender sender) {
            this.sender = sender;
        }

        @Override
        public Integer call() throws IOException, InterruptedException {
            if (off == (folder != null)) {
                throw new UsageException("give either a FOLDER or --off");
            }
            Path place = folder;
            BackupSchedule schedule =
                    place == null ? null : UsageException.ifRefused(() -> new BackupSchedule(place, interval, keep));
            return sender.send(
                    sender.readWorld(),
                    () -> HostOrder.scheduleBackups(schedule),
                    schedule == null
                            ? "The hub writes no more backups."
                            : "A running hub writes a backup to "
                                    + Printable.escape(schedule.folder().toString()) + " every " + Units.time(interval)
                                    + ".");
        }
    }
}
