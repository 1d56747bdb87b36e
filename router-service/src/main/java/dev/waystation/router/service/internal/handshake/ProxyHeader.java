package dev.waystation.router.service.internal.handshake;

import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.handler.codec.haproxy.HAProxyProtocolException;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** The PROXY protocol, versions 1 and 2, by which a balancer names the player behind a socket. */
final class ProxyHeader {
    private static final int MAX_EXTENSION_BYTES = 4096;

    private ProxyHeader() {}

    /** Passes on one {@link HAProxyMessage}, and then leaves the pipeline. */
    static ChannelHandler decoder() {
        return new HAProxyMessageDecoder(MAX_EXTENSION_BYTES);
    }

    /** The player; or the balancer itself, if the socket is its own health check or it does not know. */
    static InetSocketAddress source(HAProxyMessage header, InetSocketAddress balancer) {
        return switch (header.proxiedProtocol()) {
            case TCP4, TCP6 ->
                address(null, NetUtil.createByteArrayFromIpAddressString(header.sourceAddress()), header.sourcePort());
            default -> balancer;
        };
    }

    /** A proxy stands for many players, so until it has named one it has the wildcard address, which is not judged. */
    static InetSocketAddress pending(InetSocketAddress proxy) {
        return address(proxy.getHostString(), new byte[4], proxy.getPort());
    }

    private static InetSocketAddress address(@Nullable String label, byte[] ip, int port) {
        try {
            return new InetSocketAddress(InetAddress.getByAddress(label, ip), port);
        } catch (UnknownHostException e) {
            throw new HAProxyProtocolException(e);
        }
    }
}
