package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One game of two to eight real clients on real router cores, in which the router fails at some step, and something else at
 * some step of the recovery. The seed decides everything.
 */
final class Simulation {
    /** What can go wrong. A router's failure hits whichever has the session, or is first in line for it. */
    enum Fault {
        ROUTER_KILLED,
        ROUTER_GOES,
        ROUTER_CUT_OFF,
        PLAYER_CRASHES,
        PLAYER_REJOINS,
        PLAYER_LEAVES,
        PLAYER_CUT,
        PLAYER_STALLS,
        PARTITION,
        ONE_WAY_PARTITION,
        JOIN,
        NONE
    }

    /** The moment of the recovery from which the steps of the second fault count. */
    enum Phase {
        INTERRUPTED,
        GATHERING,
        STARTED
    }

    private static final List<Fault> OF_ROUTERS = List.of(
            Fault.ROUTER_KILLED, Fault.ROUTER_KILLED, Fault.ROUTER_KILLED, Fault.ROUTER_GOES, Fault.ROUTER_CUT_OFF);
    private static final List<Fault> BEFOREHAND = List.of(
            Fault.NONE,
            Fault.NONE,
            Fault.NONE,
            Fault.JOIN,
            Fault.PLAYER_STALLS,
            Fault.PLAYER_CUT,
            Fault.PLAYER_REJOINS);
    private static final Set<Fault> HARMLESS = EnumSet.of(Fault.PLAYER_CUT, Fault.JOIN, Fault.NONE);
    private static final Duration GRACE = Duration.ofSeconds(10);
    private static final Limits LIMITS = Limits.defaults().with(Limit.HEARTBEAT_TIMEOUT, 2000);
    private static final Pattern START = Pattern.compile("goes on here .* in round (\\d+), with (\\d+)");

    final List<String> story = new ArrayList<>();
    final Party party;
    final boolean lan;
    final int size;
    int recoveries;
    int sessionsLeft;

    private final SplittableRandom dice;
    /** How long the game goes on before its router fails, beyond the steps. Logs are cut at stable marks meanwhile. */
    private final long earlierMillis;

    private final List<Fault> faults = new ArrayList<>();
    private @Nullable TestRouter server;

    Simulation(long seed) {
        dice = new SplittableRandom(seed);
        party = new Party(seed, LIMITS);
        lan = dice.nextBoolean();
        size = 2 + dice.nextInt(7);
        earlierMillis = seed % 4 == 0 ? new SplittableRandom(-seed).nextInt(3000) : 0;
    }

    /** Runs with the faults and the steps that the seed chooses. */
    Simulation run() {
        Fault second = dice.nextInt(3) == 0 ? Fault.ROUTER_KILLED : Fault.values()[dice.nextInt(Fault.values().length)];
        int secondStep = dice.nextInt(1 + dice.nextInt(60 * size));
        return run(
                pick(BEFOREHAND),
                pick(OF_ROUTERS),
                dice.nextInt(100 * size),
                second,
                pick(List.of(Phase.values())),
                secondStep);
    }

    /** A step is one thing that happens on the network. */
    Simulation run(Fault beforehand, Fault first, int firstStep, Fault second, Phase phase, int secondStep) {
        try {
            gather();
            TestNetwork.Task game = party.network.every(Duration.ofMillis(13), this::playFrame);
            party.run(earlierMillis);
            runSteps(firstStep / 2);
            cause(beforehand);
            runSteps(firstStep - firstStep / 2);
            cause(first);
            Duration limit = party.network.elapsed().plusSeconds(first == Fault.ROUTER_CUT_OFF ? 4 : 2);
            while (!hasReached(phase) && party.network.elapsed().compareTo(limit) < 0) {
                runSteps(size);
            }
            runSteps(secondStep);
            cause(second);
            party.run(400);
            game.cancel();
            for (int i = 0; i < 10; i++) {
                party.playing().forEach(gamer -> gamer.act(dice));
                party.run(500);
            }
            do {
                party.run(1500);
            } while (party.playing().stream().anyMatch(Simulation::isWaiting));
            party.run(500);
            sessionsLeft = Audit.check(party);
            checkRounds();
            checkSurvival();
            return this;
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(this + "\n" + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(story);
        party.routers.forEach(router -> router.log().forEach(line -> lines.add(router + ": " + line)));
        return "%s, %s %s%n%s"
                .formatted(party.network, lan ? "on a LAN" : "on a server", party.gamers, String.join("\n", lines));
    }

    private void gather() {
        SessionOptions options = Party.DEN.grace(GRACE).passesOwnership();
        server = lan ? null : party.startServer();
        Gamer creator = server == null ? party.hostOnLan(newName(), options) : party.host(newName(), server, options);
        while (party.gamers.size() < size) {
            party.join(newName(), creator);
        }
        party.run(600);
        if (lan) {
            party.gamers.forEach(gamer -> party.routers.add(gamer.machine.router()));
        }
    }

    private String newName() {
        String name = "p" + party.gamers.size();
        party.network
                .machine(name)
                .lag(Duration.ofMillis(dice.nextInt(30)))
                .jitter(Duration.ofMillis(dice.nextInt(20)));
        return name;
    }

    private void playFrame() {
        for (Gamer gamer : party.playing()) {
            gamer.poll();
            if (dice.nextInt(gamer.session.isInterrupted() ? 20 : 2 + size / 2) == 0) {
                gamer.act(dice);
            }
        }
    }

    private boolean hasReached(Phase phase) {
        Counter counter = phase == Phase.STARTED ? Counter.RECOVERIES : Counter.SESSIONS_RECOVERING;
        return party.playing().stream().anyMatch(gamer -> gamer.session.isInterrupted())
                && (phase == Phase.INTERRUPTED
                        || party.routers.stream().limit(3).anyMatch(router -> router.count(counter) > 0));
    }

    private static boolean isWaiting(Gamer gamer) {
        return gamer.session.isInterrupted() || gamer.session.members().stream().anyMatch(Member::isAway);
    }

    private void runSteps(int steps) {
        int[] left = {steps};
        party.network.runUntil(() -> left[0]-- <= 0);
    }

    private void cause(Fault fault) {
        List<Gamer> playing = party.playing();
        if (playing.isEmpty() || fault == Fault.NONE) {
            return;
        }
        Gamer host = playing.get(0);
        Gamer victim = pick(playing);
        Machine routers = server == null ? host.machine : server.machine();
        if (fault == Fault.PLAYER_REJOINS && (victim.rejoined || (lan && victim.equals(host)))) {
            return;
        }
        Duration time = Duration.ofMillis(dice.nextInt(5000));
        faults.add(fault);
        story.add("%s: %s (%s, %s)".formatted(party.network.elapsed(), fault, victim, time));
        switch (fault) {
            case ROUTER_KILLED -> kill(host, time.dividedBy(10));
            case ROUTER_GOES -> {
                if (server == null) {
                    host.session.leave();
                } else if (!faults.subList(0, faults.size() - 1).stream().anyMatch(OF_ROUTERS::contains)) {
                    server.restart(time.dividedBy(10));
                }
            }
            case ROUTER_CUT_OFF -> routers.stall(time);
            case PLAYER_CRASHES -> victim.crash();
            case PLAYER_REJOINS -> {
                victim.crash();
                victim.session
                        .ticket()
                        .ifPresent(ticket -> party.add(
                                        victim.name,
                                        party.onStandby(victim.name).build().rejoin(ticket))
                                .rejoined = true);
            }
            case PLAYER_LEAVES -> victim.session.leave();
            case PLAYER_CUT -> victim.machine.cut();
            case PLAYER_STALLS -> victim.machine.stall(time);
            case PARTITION, ONE_WAY_PARTITION -> part(routers, fault == Fault.PARTITION, time);
            case JOIN -> {
                String name = newName();
                party.add(name, party.onStandby(name).build().join(victim.invite()));
            }
            case NONE -> {}
        }
    }

    /** What the router had written may be lost with it, as when its machine loses power. */
    private void kill(Gamer host, Duration downtime) {
        Machine machine = server == null ? host.machine : server.machine();
        if (dice.nextBoolean()) {
            machine.cut();
        }
        if (server == null) {
            host.crash();
        } else {
            server.killAndRestart(downtime);
        }
    }

    private void part(Machine routers, boolean bothWays, Duration time) {
        Set<Machine> machines = new LinkedHashSet<>(List.of(routers));
        party.gamers.forEach(gamer -> machines.add(gamer.machine));
        List<Machine> side =
                machines.stream().filter(machine -> dice.nextBoolean()).toList();
        for (Machine from : machines) {
            for (Machine to : machines) {
                if (side.contains(from) != side.contains(to) && (bothWays || side.contains(from))) {
                    from.block(to);
                    party.network.after(time, () -> from.unblock(to));
                }
            }
        }
    }

    private void checkRounds() {
        List<String> rounds = party.routers.stream()
                .flatMap(router -> router.log().stream())
                .map(START::matcher)
                .filter(Matcher::find)
                .map(start -> start.group(1))
                .toList();
        recoveries = rounds.size();
        assertThat(rounds).as("the rounds that have started").doesNotHaveDuplicates();
    }

    /** Where a majority is certain to be left, nobody but a newcomer may be lost. */
    private void checkSurvival() {
        List<Fault> harmful =
                faults.stream().filter(fault -> !HARMLESS.contains(fault)).toList();
        // One whose link was cut a moment before is away, is not waited for, and may then have missed too much.
        boolean cut = faults.contains(Fault.PLAYER_CUT);
        boolean onlyRouters =
                !cut && harmful.stream().allMatch(fault -> fault == Fault.ROUTER_KILLED || fault == Fault.ROUTER_GOES);
        boolean blip = !lan
                && Stream.of(Fault.ROUTER_KILLED, Fault.PLAYER_CRASHES, Fault.PLAYER_REJOINS, Fault.PLAYER_LEAVES)
                        .noneMatch(harmful::contains);
        if (blip
                || (onlyRouters
                        && (!lan || (harmful.size() == 1 ? size > 2 || !faults.contains(Fault.JOIN) : size > 4)))) {
            assertThat(party.gamers.subList(lan ? harmful.size() : 0, size))
                    .as("those who must survive")
                    .allMatch(Gamer::isPlaying);
            assertThat(sessionsLeft).isEqualTo(1);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }
}
