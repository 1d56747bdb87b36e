package dev.waystation.cli;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A router on loopback for each test, and ways to aim a command or a game at it. */
public abstract class RouterFixture {
    protected static final String HOSTILE = "a\n\u001b[2J\u009b\u202e\"b";
    protected static final String HOSTILE_ESCAPED = "a\\n\\u001b[2J\\u009b\\u202e\"b";

    protected Router router;

    @BeforeEach
    void startRouter() throws IOException {
        router = Router.onLoopback().id("home").start();
    }

    @AfterEach
    void stopRouter() {
        router.close();
    }

    protected Run run(String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--router", address(), "--timeout", Run.PATIENCE_SECONDS + "s"));
        return new Run(all.toArray(String[]::new));
    }

    protected String address() {
        return RouterAddress.of(router.localAddress()).toString();
    }

    protected Session<byte[]> host(String build, String name) throws Exception {
        var session = Multiplayer.game(build)
                .player("Zo")
                .build()
                .host(RouterAddress.parse(address()), SessionOptions.named(name));
        session.joined().await();
        return session;
    }

    protected static String idOf(Session<?> session) throws Exception {
        return Integer.toUnsignedString(session.joined().await().id());
    }
}
