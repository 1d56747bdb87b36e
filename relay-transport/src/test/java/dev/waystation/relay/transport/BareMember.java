package dev.waystation.relay.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Session;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Function;

/** A member of a session that sends whatever bytes the test likes. */
final class BareMember {
    final Session<byte[]> session;
    final Deque<byte[]> inbox = new ArrayDeque<>();

    private final VirtualWorld world;

    BareMember(VirtualWorld world, Session<byte[]> session) {
        this.world = world;
        this.session = session;
        world.steps.add(() -> session.poll((from, payload) -> inbox.add(payload)));
        world.runUntil(() -> !session.members().isEmpty());
    }

    static BareMember joining(VirtualWorld world, String name) {
        return new BareMember(
                world, VirtualWorld.gameOn(world.net.machine(name)).join(world.invite));
    }

    int id() {
        return session.self().id();
    }

    int host() {
        return session.members().stream()
                .filter(Member::isOwner)
                .findFirst()
                .orElseThrow()
                .id();
    }

    void send(int member, byte[] payload) {
        var unused = session.send(member, payload);
    }

    void send(String json) {
        send(host(), json.getBytes(UTF_8));
    }

    byte[] next() {
        world.runUntil(() -> !inbox.isEmpty());
        return inbox.remove();
    }

    String nextText() {
        return new String(next(), UTF_8);
    }

    /** Offers this identity's public key, and answers the challenge as the test says. */
    void logIn(SigningKey claimed, Function<Login, byte[]> proof) throws BadJsonException {
        Login.Side me = Login.Side.fresh(id(), claimed);
        send(host(), Login.offer(me));
        Login.Side hub = Login.readChallenge(next()).side(host());
        send(host(), proof.apply(new Login(hub, me)));
    }

    /** Logs in honestly, as a player of 0.1.0 would, and says hello. */
    void enter(SigningKey identity) throws BadJsonException {
        enter(identity, 0);
    }

    void enter(SigningKey identity, int level) throws BadJsonException {
        logIn(
                identity,
                login -> new String(login.proof(identity, 1, false), UTF_8)
                        .replace("\"level\":" + Login.LEVEL, "\"level\":" + level)
                        .getBytes(UTF_8));
        send("""
                {"type":"call","number":1,"command":{"type":"hello","handle":"M","settled_move":0,"pending_move":0}}""");
        readUntil("\"answer\"");
    }

    /** Acknowledges batches until one has this text, and returns that one. */
    String readUntil(String text) {
        while (true) {
            byte[] batch = next();
            byte[] ack = Arrays.copyOfRange(batch, batch.length - Wire.RECEIPT_BYTES - 1, batch.length);
            ack[0] = Wire.ACK;
            send(host(), ack);
            String lines = new String(batch, UTF_8);
            if (lines.contains(text)) {
                return lines;
            }
        }
    }

    /** The router's words for why it is out of the session. */
    String awaitRemoval() throws IOException, InterruptedException {
        return session.closed().await().message();
    }
}
