package dev.waystation.router.service.internal.handshake;

import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.service.internal.channel.Pipelines;
import dev.waystation.router.service.internal.loop.CoreDriver;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A socket's place in the core while its handshakes last, which puts it under the limits on connections and the deadline
 * for HELLO. All that the core ever writes to it is a farewell.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
public final class PendingConnection implements ClientTransport {
    private final Channel channel;
    private final CoreDriver driver;
    private final InetSocketAddress address;
    private final List<Runnable> farewell = new ArrayList<>();
    private @Nullable Connection connection;
    private @Nullable Runnable endOutput;
    private boolean farewellWanted;

    /** Takes the place of the earlier one, if there is one. That must still be {@linkplain #isAdmitted admitted}. */
    PendingConnection(
            Channel channel, CoreDriver driver, InetSocketAddress address, @Nullable PendingConnection earlier) {
        this.channel = channel;
        this.driver = driver;
        this.address = address;
        driver.flushSoon();
        this.connection = earlier == null
                ? driver.core().accept(this, address, System.nanoTime())
                : earlier.passTo(this, address);
        // One that is turned away at once may finish its handshakes, to learn why.
        // One that runs out of time is just closed.
        this.farewellWanted = !isAdmitted();
    }

    /** False once the core has turned the client away. */
    public boolean isAdmitted() {
        return connection != null && driver.core().isServed(connection);
    }

    /** Only while it is {@linkplain #isAdmitted admitted}. */
    public Connection passTo(ClientTransport successor) {
        return passTo(successor, address);
    }

    private Connection passTo(ClientTransport successor, InetSocketAddress address) {
        Connection held = connection;
        if (held == null) {
            throw new IllegalStateException("the connection has been passed on or closed");
        }
        connection = null;
        driver.flushSoon();
        return driver.core().replace(held, successor, address, System.nanoTime());
    }

    /** The socket then stays until the client has read what it was told and closes, or for two seconds. */
    void refuse(String why) {
        farewellWanted = true;
        if (connection != null) {
            driver.core().refuse(connection, CloseCause.HANDSHAKE_FAILED, why, System.nanoTime());
            driver.flushSoon();
        }
    }

    /** The channel carries frames from now on, so the core's farewell can go out. */
    void sayFarewell(Runnable endOutput) {
        this.endOutput = endOutput;
        farewell.forEach(Runnable::run);
        farewell.clear();
    }

    public void inputEnded(CloseCause cause) {
        if (connection != null) {
            driver.core().inputEnded(connection, cause, System.nanoTime());
            driver.flushSoon();
        }
    }

    @Override
    public boolean isWritable() {
        return true;
    }

    @Override
    public long write(Output output) {
        ByteBuffer bytes = ByteBuffer.allocate((int) output.size());
        output.copyTo(bytes);
        whenOpen(() -> channel.writeAndFlush(Unpooled.wrappedBuffer(bytes.array())));
        return bytes.capacity();
    }

    @Override
    public void setReading(boolean reading) {}

    @Override
    public void shutdownOutput() {
        if (!farewellWanted && endOutput == null) {
            channel.eventLoop().execute(() -> Pipelines.closeNow(channel));
        }
        whenOpen(() -> Objects.requireNonNull(endOutput).run());
    }

    @Override
    public void close() {
        if (connection != null) {
            connection = null;
            Pipelines.closeNow(channel);
        }
    }

    private void whenOpen(Runnable step) {
        if (endOutput == null) {
            farewell.add(step);
        } else {
            step.run();
        }
    }
}
