package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Outcome;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.client.game.NetDebugLog;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One Skirmish on its own simulated machine, with a record of what it showed, saved and sent. */
final class Player implements View, Saves, Codec<Message> {
    /** Far less than the world, so that every start meets a full queue. */
    private static final int SEND_QUEUE_BYTES = 300_000;

    final Machine machine;
    final NetDebugLog log;
    final Skirmish game;
    final List<String> lines = new ArrayList<>();
    final List<Battle> saves = new ArrayList<>();
    final List<Message> sent = new ArrayList<>();

    /** Changes what this player sends, to stand for a faulty peer. */
    UnaryOperator<Message> fault = UnaryOperator.identity();

    boolean diskFull;
    int slot = -1;
    Ticket ticket;
    private final TestNetwork.Task loop;

    Player(TestNetwork network, Function<Machine, Venue> venues, Plan plan, Path folder, Ticket ticket) {
        this.ticket = ticket;
        machine = network.machine(plan.name() + "-" + network.elapsed().toMillis());
        Venue venue = venues.apply(machine);
        Multiplayer<Message> net = venue.standingBy(
                        Multiplayer.game(Message.BUILD).messages(this))
                .player(plan.name())
                .network(machine.network())
                .sendQueueBytes(SEND_QUEUE_BYTES)
                .build();
        log = NetDebugLog.load(folder.resolve("skirmish.cfg"), folder, lines::add);
        game = new Skirmish(new Context(net, venue, plan, this, this, log));
        loop = network.every(Duration.ofMillis(20), game::step);
    }

    /** Like SIGKILL: nothing more is sent, and the connection is reset and never resumed. */
    void kill() {
        loop.cancel();
        machine.cut();
        machine.unplug();
    }

    int turn() {
        return last().map(Battle::turn).orElse(0);
    }

    /** The checksum after each turn. */
    List<Integer> history() {
        return saves.stream().map(Battle::checksum).toList();
    }

    boolean saw(String words) {
        return lines.stream().anyMatch(line -> line.contains(words));
    }

    <T extends Message> List<T> sent(Class<T> type) {
        return sent.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public void say(String line) {
        lines.add(line);
    }

    @Override
    public void show(Outcome outcome, int ownSlot, List<Integer> humans) {
        slot = ownSlot;
        lines.addAll(outcome.news());
    }

    @Override
    public void keep(Battle battle) throws IOException {
        saves.add(battle);
        if (diskFull) {
            throw new IOException("No space left on device");
        }
    }

    @Override
    public Optional<Battle> last() {
        return saves.isEmpty() ? Optional.empty() : Optional.of(saves.get(saves.size() - 1));
    }

    @Override
    public void keepTicket(Ticket ticket) {
        this.ticket = ticket;
    }

    @Override
    public Optional<Ticket> ticket() {
        return Optional.ofNullable(ticket);
    }

    @Override
    public byte[] encode(Message message) {
        sent.add(message);
        return Message.TYPES.encode(fault.apply(message));
    }

    @Override
    public Message decode(byte[] payload) throws IOException {
        return Message.TYPES.decode(payload);
    }
}
