package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.testkit.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A player who numbers all that it sends, and writes down all that it sees. */
final class Gamer implements SessionListener<String> {
    /**
     * A message or a write.
     *
     * @param recipients the members that must get it, as far as its sender knew them
     * @param after the last thing that its sender had seen
     */
    record Sent(
            String id,
            boolean broadcast,
            Set<Integer> recipients,
            @Nullable String after,
            @Nullable Request<Boolean> write) {}

    final String name;
    final Machine machine;
    final Session<String> session;
    final SharedMap<String> map;

    /** Each transaction writes one under its id, besides its entry in the other map. */
    final SharedMap<String> receipts;

    final List<Sent> sent = new ArrayList<>();

    /** Messages and writes by their ids, and changes of the roster. */
    final List<String> seen = new ArrayList<>();

    final List<Request<?>> requests = new ArrayList<>();
    final List<Reason> endings = new ArrayList<>();
    boolean crashed;

    /** Whether it has taken the seat of a game that crashed, and so has missed some of what was sent to that seat. */
    boolean rejoined;

    int interruptions;
    private Duration lastTime = Duration.ZERO;

    Gamer(String name, Machine machine, Session<String> session) {
        this.name = name;
        this.machine = machine;
        this.session = session;
        this.map = session.map("board", Codec.text());
        this.receipts = session.map("receipts", Codec.text());
        receipts.onChange(
                (id, key, by) -> assertThat(map.get(key.orElseThrow())).contains(id));
        map.onChange((key, value, by) -> value.ifPresent(seen::add));
    }

    int id() {
        return session.self().id();
    }

    boolean isPlaying() {
        return !crashed
                && session.joined().result().isPresent()
                && !session.closed().isDone();
    }

    Invite invite() {
        return session.invite().orElseThrow();
    }

    Reason ending() {
        return session.closed().result().orElseThrow();
    }

    List<String> roster() {
        return session.members().stream().map(Member::name).toList();
    }

    void crash() {
        crashed = true;
        machine.crash();
    }

    void poll() {
        if (!crashed) {
            session.poll(this);
            Duration time = session.time();
            if (time.compareTo(lastTime) < 0) {
                fail("the clock of %s has run backwards", name);
            }
            lastTime = time;
        }
    }

    /** Does one thing of each kind that a game can, chosen by the dice. */
    void act(RandomGenerator dice) {
        List<Integer> others = session.members().stream()
                .map(Member::id)
                .filter(id -> id != id())
                .toList();
        if (others.isEmpty()) {
            return;
        }
        int one = others.get(dice.nextInt(others.size()));
        List<Integer> some =
                others.stream().filter(id -> id == one || dice.nextBoolean()).toList();
        String id = name + ":" + (rejoined ? "again" : "") + sent.size();
        String text = dice.nextInt(20) == 0 ? id + " ".repeat(dice.nextInt(3000)) : id;
        String key = "k" + dice.nextInt(3);
        switch (dice.nextInt(13)) {
            case 0, 1, 2 -> note(id, true, others, session.broadcast(text));
            case 3 -> note(id, true, others, session.broadcastIncludingSelf(text));
            case 4, 5, 6 -> note(id, false, List.of(one), session.send(one, text));
            case 7 -> note(id, false, some, session.send(some, text));
            case 8 -> note(id + ":owner", false, List.of(), session.sendToOwner(id + ":owner"));
            case 9 -> note(id, map.putOwned(name, id, SharedMap.WhenOwnerLeaves.REMOVE));
            case 10 ->
                note(
                        id,
                        map.compareAndSet(
                                key,
                                map.entry(key).map(SharedMap.Entry::version).orElse(0L),
                                id));
            case 11 ->
                note(
                        id,
                        session.transaction()
                                .expect(
                                        map,
                                        key,
                                        map.entry(key)
                                                .map(SharedMap.Entry::version)
                                                .orElse(0L))
                                .put(map, key, id)
                                .put(receipts, id, key)
                                .commit());
            default ->
                requests.add(
                        dice.nextInt(4) == 0 ? session.handOver(one) : session.setPlayerProperties(Map.of("last", id)));
        }
    }

    @Override
    public void onMessage(Member from, String message) {
        if (!message.startsWith(from.name() + ":")) {
            fail("%s has got %s as from %s", name, message.trim(), from);
        }
        seen.add(message.trim());
    }

    @Override
    public void onUnreadable(Member from, Exception problem) {
        throw new AssertionError(name + " cannot read a message", problem);
    }

    @Override
    public void onMemberJoined(Member member) {
        seen.add("+" + member.name());
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        seen.add("-" + member.name());
    }

    @Override
    public void onInterrupted(Reason reason) {
        interruptions++;
    }

    @Override
    public void onClosed(Reason reason) {
        endings.add(reason);
    }

    @Override
    public String toString() {
        return name + (crashed ? " (crashed)" : endings.isEmpty() ? "" : " (" + endings.get(0) + ")");
    }

    private void note(String id, boolean broadcast, List<Integer> recipients, SendResult result) {
        if (result.accepted()) {
            sent.add(new Sent(id, broadcast, Set.copyOf(recipients), lastSeen(), null));
        }
    }

    private void note(String id, Request<Boolean> write) {
        requests.add(write);
        sent.add(new Sent(id, false, Set.of(), lastSeen(), write));
    }

    private @Nullable String lastSeen() {
        return seen.isEmpty() ? null : seen.get(seen.size() - 1);
    }
}
