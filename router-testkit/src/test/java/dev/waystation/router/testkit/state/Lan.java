package dev.waystation.router.testkit.state;

import dev.waystation.router.client.Applicant;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A router, and players who each have a machine of their own and write down what they hear. */
final class Lan {
    static final SessionOptions DEN = SessionOptions.named("Den");

    /** One player's session. */
    static final class Seat implements SessionListener<String> {
        final Session<String> session;
        final List<String> heard = new ArrayList<>();
        final List<Applicant> applicants = new ArrayList<>();

        Seat(Session<String> session) {
            this.session = session;
        }

        SharedMap<String> map(String name) {
            return session.map(name, Codec.text());
        }

        int id() {
            return session.self().id();
        }

        Invite invite() {
            return session.invite().orElseThrow();
        }

        Reason ending() {
            return session.closed().result().orElseThrow();
        }

        @Override
        public void onMessage(Member from, String message) {
            heard.add(from.name() + ": " + message);
        }

        @Override
        public void onApplicant(Applicant applicant) {
            applicants.add(applicant);
        }

        @Override
        public void onMemberRejoined(Member member) {
            heard.add(member.name() + " rejoined");
        }

        @Override
        public void onOwnerChanged(Member owner) {
            heard.add(owner.name() + " owns");
        }
    }

    final TestNetwork network = TestNetwork.seeded(1);
    final TestRouter router;

    private final List<Seat> seats = new ArrayList<>();

    Lan() {
        this(Limits.defaults());
    }

    Lan(Limits limits) {
        router = network.machine("router").startRouter(limits);
    }

    Multiplayer.Builder<String> as(String name) {
        return Multiplayer.game("arena/1")
                .player(name)
                .messages(Codec.text())
                .network(network.machine(name).network());
    }

    Seat host(String name, SessionOptions options) {
        return add(as(name).build().host(router.address(), options));
    }

    Seat join(String name, Seat host) {
        return add(as(name).build().join(host.invite()));
    }

    Seat add(Session<String> session) {
        Seat seat = new Seat(session);
        seats.add(seat);
        step();
        return seat;
    }

    /** Lets time pass, and then has everybody poll. */
    void run(Duration time) {
        network.run(time);
        seats.forEach(seat -> seat.session.poll(seat));
    }

    void step() {
        run(Duration.ofMillis(500));
    }

    Reason.Kind failureOf(Request<?> request) {
        step();
        return request.failure().orElseThrow().kind();
    }
}
