package dev.waystation.protocol;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.OptionalInt;

/** A router that a game can start in its own process. It lets the client host without depending on the router. */
public interface RouterStarter {
    /**
     * Starts a new router, and blocks until it listens.
     *
     * @throws IOException if it cannot listen; nothing is then left running
     */
    Running start() throws IOException;

    /**
     * Starts a router that waits in case a session loses its own. It should stay out of discovery until it {@linkplain
     * Running#takeOver takes over}, and take any free port if its own is in use. By default it is started like any other.
     *
     * @throws IOException as {@link #start} does
     */
    default Running standBy() throws IOException {
        return start();
    }

    /** A router that has been started. */
    interface Running extends AutoCloseable {
        /** The address at which a client in the same process reaches it, with the port that is really in use. */
        InetSocketAddress localAddress();

        /** The address at which other machines on its network are most likely to reach it. It may ask the system. */
        default InetSocketAddress lanAddress() {
            return localAddress();
        }

        /** The address at which the internet reaches it, while a gateway forwards its port. It does not block. */
        default Optional<InetSocketAddress> mappedAddress() {
            return Optional.empty();
        }

        /** The UDP port of its datagram lane, if it has one. */
        default OptionalInt udpPort() {
            return OptionalInt.empty();
        }

        /** Of the certificate that it shows now, if it offers TLS. It does so at the same address. */
        default Optional<Fingerprint> fingerprint() {
            return Optional.empty();
        }

        /**
         * The client has started this router inside its game. Only then does the router believe a player on this machine who says
         * that it {@code runsRouter}, and let sessions move to other players' routers. A wrapper must pass this on.
         */
        default void markEmbedded() {}

        /** A session has moved to this router, so one that {@linkplain #standBy stood by} should now let itself be found. */
        default void takeOver() {}

        /** Tells the clients, stops the router, and blocks until its ports are free. */
        @Override
        void close();
    }
}
