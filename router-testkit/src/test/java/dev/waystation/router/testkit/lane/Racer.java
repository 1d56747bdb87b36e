package dev.waystation.router.testkit.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game that sends counts as "key:count", and fails if a key's count ever fails to rise. */
final class Racer implements SessionListener<String> {
    final Session<String> session;
    final Map<String, Integer> latest = new HashMap<>();
    Duration longestGap = Duration.ZERO;

    private final TestNetwork net;
    private final List<String> polled = new ArrayList<>();
    private @Nullable Duration heardAt;

    Racer(TestNetwork net, Session<String> session) throws Exception {
        this.net = net;
        this.session = session;
        session.joined().await();
    }

    static Multiplayer<String> on(Machine machine) {
        return Multiplayer.game("race/1")
                .player(machine.name())
                .messages(Codec.text())
                .network(machine.network())
                .build();
    }

    List<String> poll() {
        polled.clear();
        session.poll(this);
        return List.copyOf(polled);
    }

    LinkQuality.Path path() {
        return session.linkQuality().path();
    }

    @Override
    public void onMessage(Member from, String message) {
        assertThat(session.members()).contains(from);
        polled.add(message);
        String[] parts = message.split(":", -1);
        if (parts.length > 1) {
            int count = Integer.parseInt(parts[1]);
            Integer before = latest.put(from.name() + parts[0], count);
            assertThat(count).as("%s (%s)", message, net).isGreaterThan(before == null ? -1 : before);
            Duration gap = heardAt == null ? Duration.ZERO : net.elapsed().minus(heardAt);
            longestGap = Collections.max(List.of(longestGap, gap));
            heardAt = net.elapsed();
        }
    }
}
