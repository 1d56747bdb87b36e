package dev.waystation.router.service.internal.epoll;

import static io.netty.channel.epoll.EpollIoOps.EPOLLERR;
import static io.netty.channel.epoll.EpollIoOps.EPOLLET;
import static io.netty.channel.epoll.EpollIoOps.EPOLLIN;
import static io.netty.channel.epoll.EpollIoOps.EPOLLOUT;
import static io.netty.channel.epoll.EpollIoOps.EPOLLRDHUP;

import dev.waystation.router.service.internal.listener.Sockets;
import io.netty.channel.ChannelException;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoEvent;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.unix.Buffer;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.NotYetConnectedException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;

/**
 * Finds out whether the epoll path works with the Netty that a game has brought. The path uses parts of Netty that promise no
 * stability, and Java links a call only when it is first made, which would be in the middle of a game.
 */
public final class EpollSupport {
    private interface SocketCall {
        void run() throws IOException;
    }

    private EpollSupport() {}

    /** Empty where NIO has to serve. If that is a surprise, the log says why. */
    public static Optional<Sockets> sockets(Logger log) {
        if (!System.getProperty("os.name", "").equals("Linux") || Boolean.getBoolean("io.netty.transport.noNative")) {
            return Optional.empty();
        }
        try {
            if (Epoll.isAvailable()) {
                Linkage.check();
                return Optional.of(new EpollSockets());
            }
            log.warn(
                    "epoll's native code did not load, so the router uses NIO, which is slower; it is unpacked into {}, so if"
                            + " that is read-only or noexec, name another with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    System.getProperty("io.netty.native.workdir", System.getProperty("java.io.tmpdir")));
        } catch (LinkageError | ClassCastException e) {
            log.warn("using NIO, which is slower, because the epoll path does not fit this Netty ({})", e.toString());
        }
        return Optional.empty();
    }

    /** A class of its own, so that failing to verify it is caught above. */
    private static final class Linkage {
        /** Makes each unstable call once, on a socket that is never connected. */
        @SuppressWarnings("ReturnValueIgnored")
        static void check() {
            for (Method method : EpollTransport.class.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers())) {
                    throw new AbstractMethodError(method.toString());
                }
            }
            Function<EpollIoEvent, EpollIoOps> unused = EpollIoEvent::ops;
            EPOLLERR.with(EPOLLIN).with(EPOLLOUT).with(EPOLLRDHUP).with(EPOLLET).value();
            ByteBuffer option = ByteBuffer.allocateDirect(Integer.BYTES);
            long address = Buffer.memoryAddress(option);
            Socket socket = (Socket) new EpollSocketChannel().fd();
            try {
                List.<SocketCall>of(
                                () -> socket.recvAddress(address, 0, 0),
                                () -> socket.send(option, 0, 0),
                                () -> socket.sendAddress(address, 0, 0),
                                () -> socket.writevAddresses(address, 0),
                                () -> socket.sendTo(option, 0, 0, InetAddress.getLoopbackAddress(), 0),
                                () -> socket.getRawOpt(0, 0, option),
                                () -> socket.shutdown(false, true))
                        .forEach(Linkage::attempt);
            } finally {
                attempt(socket::close);
            }
        }

        private static void attempt(SocketCall call) {
            try {
                call.run();
            } catch (IOException | ChannelException | NotYetConnectedException e) {
                // It has linked.
            }
        }
    }
}
