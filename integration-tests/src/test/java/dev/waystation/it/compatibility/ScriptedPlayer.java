package dev.waystation.it.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * One of two players, as a process that obeys each line of its input and prints what happens. It exits unless it gets each
 * of the other's numbered messages once, whole and in order. It runs on every release, so it calls only what the first has.
 */
final class ScriptedPlayer implements SessionListener<byte[]> {
    private static final String PASSWORD = "swordfish";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Session<byte[]> session;
    private int sent;
    private int received;

    private ScriptedPlayer(Session<byte[]> session) {
        this.session = session;
    }

    /** Takes a name and a router's address, and to join instead of hosting, a code. */
    public static void main(String[] args) throws Exception {
        Multiplayer<byte[]> net =
                Multiplayer.game("script/1").player(args[0]).timeout(PATIENCE).build();
        RouterAddress router = RouterAddress.parse(args[1]);
        Session<byte[]> session = args.length > 2
                ? net.join(Invite.parse(args[2], router), PASSWORD)
                : net.host(
                        router, SessionOptions.named("Den").password(PASSWORD).grace(PATIENCE));
        session.joined().await();
        session.invite().ifPresent(invite -> System.out.println("code " + invite.code()));

        Queue<String> orders = new ConcurrentLinkedQueue<>();
        Thread input = new Thread(() -> {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(orders::add);
            System.exit(0); // The test is gone.
        });
        input.setDaemon(true);
        input.start();
        ScriptedPlayer player = new ScriptedPlayer(session);
        while (true) {
            session.poll(player);
            if (!orders.isEmpty()) {
                player.obey(orders.remove().split(" ", -1));
            }
            Thread.sleep(5);
        }
    }

    private void obey(String[] words) {
        switch (words[0]) {
            case "send" -> sendUpTo(Integer.parseInt(words[1]));
            case "set" -> session.setProperties(Map.of(words[1], words[2]));
            case "promote" -> session.handOver(other());
            case "remove" -> session.remove(other(), "Goodbye");
            default -> throw new IllegalArgumentException("unknown order " + words[0]);
        }
    }

    private void sendUpTo(int total) {
        for (; sent < total; sent++) {
            byte[] message = message(sent);
            if (!(sent % 2 == 0 ? session.broadcast(message) : session.send(other(), message)).accepted()) {
                throw new IllegalStateException("message " + sent + " was not accepted");
            }
        }
        System.out.println("sent " + sent);
    }

    /** Some are too small to be compressed, and others larger than LZ4's window. */
    private static byte[] message(int number) {
        return ("move " + number + ";").repeat(1 << (number % 15)).getBytes(UTF_8);
    }

    private int other() {
        return session.members().stream()
                .mapToInt(Member::id)
                .filter(id -> id != session.self().id())
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void onMessage(Member from, byte[] message) {
        if (!Arrays.equals(message, message(received))) {
            throw new IllegalStateException("message " + received + " is missing or damaged");
        }
        received++;
        System.out.println("has " + received + " from " + from.name());
    }

    @Override
    public void onMemberJoined(Member member) {
        System.out.println("meets " + member.name());
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        System.out.println("loses " + member.name());
    }

    @Override
    public void onOwnerChanged(Member owner) {
        System.out.println("owner " + owner.name());
    }

    @Override
    public void onPropertiesChanged(Map<String, String> properties) {
        System.out.println("properties " + properties);
    }

    @Override
    public void onInterrupted(Reason reason) {
        System.out.println("interrupted");
    }

    @Override
    public void onClosed(Reason reason) {
        System.out.println("closed " + reason.kind());
    }
}
