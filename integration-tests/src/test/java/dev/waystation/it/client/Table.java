package dev.waystation.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.EventSource;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** A real router on loopback, and the sessions that a test opens on it. */
final class Table implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    final Router router;
    private final List<Session<?>> sessions = new ArrayList<>();

    Table() {
        this(Router.onLoopback());
    }

    Table(Transport transport) {
        this(transport, Router.onLoopback());
    }

    Table(Transport transport, RouterConfig config) {
        this(Transports.offering(transport, config));
    }

    Table(RouterConfig config) {
        try {
            router = config.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Multiplayer.Builder<byte[]> bytes(String player) {
        return Multiplayer.game("test/1").player(player).timeout(PATIENCE).closeTimeout(PATIENCE);
    }

    static Multiplayer.Builder<String> text(String player) {
        return bytes(player).messages(Codec.text());
    }

    /** Bytes that do not compress. */
    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    static <L> void pollUntil(EventSource<L> source, L listener, BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            assertThat(source.awaitEvent(PATIENCE)).as("another event comes").isTrue();
            source.poll(listener, 1);
        }
    }

    static <M> List<M> receive(Session<M> session, int count) throws InterruptedException {
        List<M> messages = new ArrayList<>();
        pollUntil(session, (from, message) -> messages.add(message), () -> messages.size() == count);
        return messages;
    }

    RouterAddress address() {
        return Transports.addressOf(router);
    }

    <M> Session<M> host(Multiplayer.Builder<M> player) throws Exception {
        return seated(player.build().host(address(), SessionOptions.named("Den").seats(3)));
    }

    <M> Session<M> join(Multiplayer.Builder<M> player, Session<?> host) throws Exception {
        return seated(player.build().join(host.joined().await()));
    }

    private <M> Session<M> seated(Session<M> session) throws Exception {
        sessions.add(session);
        session.joined().await();
        return session;
    }

    @Override
    public void close() {
        sessions.forEach(Session::leave);
        router.close();
    }
}
