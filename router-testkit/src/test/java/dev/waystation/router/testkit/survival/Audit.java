package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks the promise for the players who have ended up together, once nothing is on its way any more. */
final class Audit {
    private final List<Gamer> everyone;
    private final List<Gamer> group;
    private final Map<Gamer, Set<String>> seen = new HashMap<>();

    private Audit(List<Gamer> everyone, List<Gamer> group) {
        this.everyone = everyone;
        this.group = group;
        group.forEach(gamer -> seen.put(gamer, new HashSet<>(gamer.seen)));
    }

    /** Returns how many sessions there are now, which is more than one after a fork. */
    static int check(Party party) {
        party.gamers.forEach(gamer -> {
            Set<String> once = new HashSet<>();
            assertThat(gamer.seen.stream().filter(id -> !once.add(id)))
                    .as("what %s has seen twice", gamer)
                    .isEmpty();
            assertThat(gamer.endings)
                    .hasSizeLessThan(2)
                    .noneMatch(reason -> reason.kind() == Reason.Kind.PROTOCOL_ERROR);
        });
        Map<String, List<Gamer>> groups = party.playing().stream()
                .collect(Collectors.groupingBy(gamer -> gamer.invite().router().host()));
        for (List<Gamer> group : groups.values()) {
            Audit audit = new Audit(party.gamers, group);
            audit.checkNothingLost();
            audit.checkOneOrder();
            audit.checkEqualState();
        }
        return groups.size();
    }

    private void checkNothingLost() {
        for (Gamer sender : everyone) {
            Set<Gamer> listening = new HashSet<>(group);
            listening.removeIf(gamer -> gamer.rejoined);
            for (Gamer.Sent sent : sender.sent) {
                List<Gamer> holders = group.stream()
                        .filter(gamer -> seen.get(gamer).contains(sent.id()))
                        .toList();
                listening.addAll(holders);
                // The broadcast of one who has gone reaches all or none.
                boolean promised = group.contains(sender) || (sent.broadcast() && !holders.isEmpty());
                for (Gamer gamer : group) {
                    boolean addressed = sent.recipients().contains(gamer.id()) && knows(sender, gamer);
                    if (promised && addressed && listening.contains(gamer) && !holders.contains(gamer)) {
                        fail("%s has lost %s", gamer, sent);
                    }
                    if (holders.contains(gamer)
                            && !sent.broadcast()
                            && !sent.recipients().isEmpty()
                            && !addressed) {
                        fail("%s has got %s", gamer, sent);
                    }
                }
                if (sent.id().endsWith(":owner") && holders.size() > 1) {
                    fail("%s have all got %s", holders, sent);
                }
                if (sent.write() != null && group.contains(sender)) {
                    assertThat(sent.write().result())
                            .as("the outcome of %s", sent)
                            .contains(holders.contains(sender));
                }
            }
        }
        group.forEach(gamer ->
                assertThat(gamer.requests).as("the requests of %s", gamer).allMatch(Request::isDone));
    }

    /** One who has gone another way may have known somebody else by the same id. */
    private static boolean knows(Gamer sender, Gamer other) {
        return sender.roster().contains(other.name) || sender.seen.contains("-" + other.name);
    }

    /** There is one order that fits what each has seen, and puts all that each has sent after what it had seen and sent. */
    private void checkOneOrder() {
        Map<String, List<String>> followers = new HashMap<>();
        Map<String, Integer> predecessors = new HashMap<>();
        BiConsumer<@Nullable String, String> precedes = (first, second) -> {
            predecessors.merge(second, first == null ? 0 : 1, Integer::sum);
            if (first != null) {
                predecessors.putIfAbsent(first, 0);
                followers.computeIfAbsent(first, key -> new ArrayList<>()).add(second);
            }
        };
        for (Gamer gamer : group) {
            for (int at = 1; at < gamer.seen.size(); at++) {
                precedes.accept(gamer.seen.get(at - 1), gamer.seen.get(at));
            }
            for (int at = 0; at < gamer.sent.size(); at++) {
                precedes.accept(
                        at == 0 ? null : gamer.sent.get(at - 1).id(),
                        gamer.sent.get(at).id());
                precedes.accept(gamer.sent.get(at).after(), gamer.sent.get(at).id());
            }
        }
        Deque<String> free = new ArrayDeque<>();
        predecessors.forEach((id, count) -> free.addAll(count == 0 ? List.of(id) : List.of()));
        while (!free.isEmpty()) {
            String id = free.remove();
            predecessors.remove(id);
            for (String next : followers.getOrDefault(id, List.of())) {
                free.addAll(predecessors.merge(next, -1, Integer::sum) == 0 ? List.of(next) : List.of());
            }
        }
        assertThat(predecessors.keySet()).as("what fits no order").isEmpty();
    }

    private void checkEqualState() {
        Gamer first = group.get(0);
        for (Gamer gamer : group) {
            assertThat(gamer.session.isInterrupted())
                    .as("whether %s is interrupted", gamer)
                    .isFalse();
            assertThat(stateOf(gamer))
                    .as("the session of %s beside that of %s", gamer, first)
                    .isEqualTo(stateOf(first));
            assertThat(gamer.session.time()).isCloseTo(first.session.time(), Duration.ofMillis(250));
        }
    }

    private static List<Object> stateOf(Gamer gamer) {
        return List.of(
                gamer.map.snapshot(),
                gamer.receipts.snapshot(),
                gamer.invite().code(),
                gamer.session.members().stream()
                        .map(member -> List.of(
                                member.id(), member.name(), member.isOwner(), member.runsRouter(), member.properties()))
                        .toList());
    }
}
