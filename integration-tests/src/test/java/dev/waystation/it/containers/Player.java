package dev.waystation.it.containers;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * A game on the real client, to run in a container: {@code NAME talk|listen ROUTER [SESSION]}. It joins that session, or
 * hosts one under its own name, and prints what happens. One that talks broadcasts a count, which the others check.
 */
final class Player implements SessionListener<String> {
    private static final Duration FRAME = Duration.ofMillis(50);

    private final Map<Member, Integer> lastHeard = new HashMap<>();
    private boolean closed;

    public static void main(String[] arguments) throws InterruptedException {
        String name = arguments[0];
        boolean talks = arguments[1].equals("talk");
        RouterAddress router = RouterAddress.parse(arguments[2]);
        Multiplayer<String> net = Multiplayer.game("containers")
                .player(name)
                .messages(Codec.text())
                .timeout(Duration.ofSeconds(60))
                .build();
        try (Session<String> session = arguments.length > 3
                ? net.join(router, Integer.parseUnsignedInt(arguments[3]))
                : net.host(router, SessionOptions.named(name))) {
            new Player().play(session, talks);
        }
    }

    private void play(Session<String> session, boolean talks) throws InterruptedException {
        for (int count = 0; !closed; ) {
            session.awaitEvent(FRAME);
            session.poll(this);
            if (talks && session.broadcast(Integer.toString(count)).accepted()) {
                count++;
            }
        }
    }

    @Override
    public void onJoined(SessionListing session) {
        System.out.println("session " + Integer.toUnsignedString(session.id()));
    }

    @Override
    public void onMemberJoined(Member member) {
        System.out.println("joined " + member.name());
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        System.out.println("left " + member.name());
    }

    @Override
    public void onMessage(Member from, String message) {
        int count = Integer.parseInt(message);
        Integer last = lastHeard.put(from, count);
        if (last != null && count != last + 1) {
            throw new AssertionError("message " + count + " came after " + last);
        }
        System.out.println("heard " + from.name());
    }

    @Override
    public void onClosed(Reason reason) {
        System.out.println("closed " + reason.kind());
        closed = true;
    }
}
