package dev.waystation.router.testkit.lobby;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One router, and a machine for every player. */
final class Town {
    static final SessionOptions DEN = SessionOptions.named("Den");

    final TestNetwork network = TestNetwork.seeded(1);
    final TestRouter router;

    Town() {
        this(Limits.defaults());
    }

    Town(Limits limits) {
        router = network.machine("server").startRouter(limits);
    }

    Multiplayer.Builder<String> game(String player) {
        return Multiplayer.game("chat/1")
                .player(player)
                .messages(Codec.text())
                .network(network.machine(player).network());
    }

    Multiplayer<String> as(String player) {
        return game(player).build();
    }

    Session<String> host(String player, SessionOptions options) throws Exception {
        return seated(as(player).host(router.address(), options));
    }

    Session<String> join(String player, Session<?> host) throws Exception {
        return seated(as(player).join(host.invite().orElseThrow()));
    }

    List<SessionListing> list() throws Exception {
        try (RouterConnection connection = as("visitor").connect(router.address())) {
            return connection.sessions().await();
        }
    }

    static Session<String> seated(Session<String> session) throws Exception {
        session.joined().await();
        return session;
    }

    static Reason.Kind ending(Session<?> session) throws Exception {
        return session.closed().await().kind();
    }

    Reason.Kind failure(Request<?> request) {
        network.runUntil(request::isDone);
        return request.failure().orElseThrow().kind();
    }

    /** The notices that have come to this member since the last call, after a second for all to arrive. */
    List<String> heard(Session<String> session) {
        network.run(Duration.ofSeconds(1));
        List<String> events = new ArrayList<>();
        session.poll(new SessionListener<>() {
            @Override
            public void onMessage(Member from, String message) {
                events.add(from.name() + ": " + message);
            }

            @Override
            public void onMemberJoined(Member member) {
                events.add(member.name() + " joined with " + member.properties());
            }

            @Override
            public void onMemberLeft(Member member, LeaveReason reason) {
                String owner = session.owner().map(Member::name).orElse("nobody");
                events.add(member.name() + " " + reason + ", " + owner + " owns");
            }

            @Override
            public void onOwnerChanged(Member owner) {
                events.add(owner.name() + " owns");
            }

            @Override
            public void onPropertiesChanged(Map<String, String> properties) {
                events.add("session " + properties);
            }

            @Override
            public void onMemberPropertiesChanged(Member member) {
                events.add(member.name() + " " + member.properties());
            }
        });
        return events;
    }
}
