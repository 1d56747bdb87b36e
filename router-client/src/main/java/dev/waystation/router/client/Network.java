package dev.waystation.router.client;

import dev.waystation.router.client.internal.net.Authorities;
import dev.waystation.router.client.internal.net.SocketPlatform;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;

/** The sockets and the clock that a client runs on. These are the real ones, unless the test kit supplies others. */
public sealed interface Network permits Platform {
    /**
     * The real network, on which a router's certificate is judged by this context in place of the system's authorities. It
     * must still name the host. An address with a {@linkplain RouterAddress#pin pin} does not use the context.
     */
    static Network trusting(SSLContext authorities) {
        return SocketPlatform.trusting(authorities);
    }

    /**
     * The same, with the authorities in a PEM file, which is read now.
     *
     * @throws IOException if the file cannot be read, or holds no certificate
     */
    static Network trusting(Path authorities) throws IOException {
        return trusting(Authorities.read(authorities));
    }

    /** Monotonic time in nanoseconds. A game that reads its timeouts here can be tested in virtual time. */
    long nanoTime();
}
