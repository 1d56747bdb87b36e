package dev.waystation.router.service.internal.listener;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.service.SocketKind;
import dev.waystation.router.service.internal.epoll.EpollSupport;
import dev.waystation.router.service.internal.loop.JoinableThreadFactory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.helpers.NOPLogger;

class ListenersTest {
    /** Under the 128 to which some systems cut a listener's queue. */
    private static final int CROWD = 100;

    @ParameterizedTest
    @EnumSource
    void aCrowdThatCameDuringOneLongPassIsAcceptedInTheNext(SocketKind kind) throws Exception {
        Sockets sockets = EpollSupport.sockets(NOPLogger.NOP_LOGGER)
                .filter(epoll -> kind == SocketKind.BEST)
                .orElseGet(NioSockets::new);
        JoinableThreadFactory thread = new JoinableThreadFactory("listeners-test");
        EventLoop loop = new SingleThreadIoEventLoop(null, thread, sockets.ioHandler());
        FirstPass firstPass = new FirstPass();
        List<Socket> crowd = new ArrayList<>();
        try {
            ServerBootstrap server =
                    new ServerBootstrap().handler(firstPass).childHandler(new ChannelInboundHandlerAdapter());
            Channel channel = new Listeners(sockets, loop).tcp(InetAddress.getLoopbackAddress(), 0, server);
            InetSocketAddress address = (InetSocketAddress) channel.localAddress();

            loop.submit(() -> {
                        while (crowd.size() < CROWD) {
                            crowd.add(new Socket(address.getAddress(), address.getPort()));
                        }
                        return null;
                    })
                    .sync();

            assertThat(firstPass.accepted.get(60, SECONDS)).isEqualTo(CROWD);
        } finally {
            loop.shutdownGracefully(0, 0, SECONDS).sync();
            for (Socket socket : crowd) {
                socket.close();
            }
        }
    }

    private static final class FirstPass extends ChannelInboundHandlerAdapter {
        final CompletableFuture<Integer> accepted = new CompletableFuture<>();
        private int count;

        @Override
        public void channelRead(ChannelHandlerContext context, Object client) {
            ((Channel) client).unsafe().closeForcibly();
            count++;
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            accepted.complete(count);
        }
    }
}
