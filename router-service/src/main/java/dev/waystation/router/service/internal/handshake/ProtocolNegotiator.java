package dev.waystation.router.service.internal.handshake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.websocket.HttpHead;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.service.internal.channel.LayerHandler;
import dev.waystation.router.service.internal.channel.Pipelines;
import dev.waystation.router.service.internal.tls.TlsDetector;
import dev.waystation.router.service.internal.tls.TlsHandshake;
import dev.waystation.router.service.internal.websocket.UpgradeRequestReader;
import dev.waystation.router.service.internal.websocket.UpgradeResponse;
import dev.waystation.router.service.internal.websocket.WebSocketLayer;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyProtocolException;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.util.Objects;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;

/**
 * Takes a new channel through what its listener asks: a PROXY header, then TLS, then the WebSocket upgrade. It stands last in
 * the pipeline, puts each layer in front of itself, and in the end gives way to the client's transport.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
public final class ProtocolNegotiator extends ChannelInboundHandlerAdapter {
    private static final String NAME = "negotiator";
    private static final String TLS_ONLY = "this router takes only TLS; start its address with ";

    private final SocketChannel channel;
    private final ListenerConfig listener;
    private final Consumer<PendingConnection> successor;
    private final InetSocketAddress peer;

    /** Who sent the bytes that follow the PROXY header, if there is one. */
    private InetSocketAddress sender;

    private PendingConnection pending;

    private boolean encrypted;

    private ProtocolNegotiator(SocketChannel channel, ListenerConfig listener, Consumer<PendingConnection> successor) {
        this.channel = channel;
        this.listener = listener;
        this.successor = successor;
        this.peer = channel.remoteAddress();
        this.sender = peer;
        InetSocketAddress counted = isFromBalancer() ? ProxyHeader.pending(peer) : countedUntilRequest();
        this.pending = new PendingConnection(channel, listener.driver(), counted, null);
    }

    /**
     * Starts on a channel that has read nothing yet.
     *
     * @param successor takes over when the handshakes are done
     */
    public static void begin(SocketChannel channel, ListenerConfig listener, Consumer<PendingConnection> successor) {
        ProtocolNegotiator negotiator = new ProtocolNegotiator(channel, listener, successor);
        channel.pipeline().addLast(NAME, negotiator);
        if (negotiator.isFromBalancer()) {
            negotiator.addLayer(ProxyHeader.decoder());
        } else {
            negotiator.afterProxyHeader();
        }
    }

    /** Bytes get this far only from a client that has been turned away. */
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (message instanceof HAProxyMessage header) {
                sender = ProxyHeader.source(header, peer);
                countAs(countedUntilRequest());
                afterProxyHeader();
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == TlsDetector.Found.TLS) {
            addLayer(new TlsHandshake(Objects.requireNonNull(listener.tls()), listener.buffers(), listener.budget()));
        } else if (event == TlsDetector.Found.PLAIN) {
            afterTls();
        } else if (event == TlsHandshake.Event.DONE) {
            encrypted = true;
            afterTls();
        } else if (event instanceof HttpHead request && listener.isHttpProxy(sender.getAddress())) {
            InetAddress player =
                    ForwardedFor.player(sender.getAddress(), request.header("x-forwarded-for"), listener::isHttpProxy);
            countAs(new InetSocketAddress(player, sender.getPort()));
        } else if (event instanceof UpgradeResponse answer) {
            answer(listener.tlsOnly() && !encrypted ? UpgradeResponse.forbidden(TLS_ONLY + "wss://") : answer);
        } else if (Pipelines.isEndOfInput(event)) {
            channel.config().setAutoRead(false);
            pending.inputEnded(CloseCause.BY_CLIENT);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        pending.inputEnded(CloseCause.LOST);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable thrown) {
        Throwable problem = Pipelines.unwrap(thrown);
        if (thrown instanceof HAProxyProtocolException) {
            pending.refuse("it is a trusted proxy, and sent no valid PROXY header");

        } else if (problem instanceof ProtocolException || problem instanceof SocketTimeoutException) {
            pending.refuse(String.valueOf(problem.getMessage()));
        } else if (problem instanceof SSLException || thrown instanceof DecoderException) {
            pending.refuse("TLS failed: " + Printable.escape(String.valueOf(problem.getMessage())));
        } else if (!(problem instanceof IOException)) {
            listener.driver().log().logBug("closing " + peer, problem);
        }
        Pipelines.closeNow(channel);
    }

    private boolean isFromBalancer() {
        return listener.proxies().isBalancer(peer.getAddress());
    }

    private InetSocketAddress countedUntilRequest() {
        return listener.isHttpProxy(sender.getAddress()) ? ProxyHeader.pending(sender) : sender;
    }

    private void countAs(InetSocketAddress address) {
        if (pending.isAdmitted()) {
            pending = new PendingConnection(channel, listener.driver(), address, pending);
        }
    }

    private void afterProxyHeader() {
        if (listener.tls() == null) {
            afterTls();
        } else {
            addLayer(new TlsDetector());
        }
    }

    private void afterTls() {
        if (listener.origins() != null) {
            addLayer(new UpgradeRequestReader(listener.origins(), listener.budget()));
            return;
        }
        if (listener.tlsOnly() && !encrypted) {
            pending.refuse(TLS_ONLY + "tls://");
        }
        finish();
    }

    private void answer(UpgradeResponse answer) {
        channel.writeAndFlush(Unpooled.copiedBuffer(answer.response(), ISO_8859_1));
        if (answer.refusal() != null) {
            pending.refuse(answer.refusal());
            Pipelines.endOutput(channel);
            return;
        }
        addLayer(new LayerHandler(new WebSocketLayer(listener.buffers()), listener.buffers(), listener.budget()));
        finish();
    }

    private void finish() {
        if (!pending.isAdmitted()) {
            pending.sayFarewell(() -> Pipelines.endOutput(channel));
            return;
        }
        successor.accept(pending);
        channel.pipeline().remove(this);
    }

    private void addLayer(ChannelHandler layer) {
        channel.pipeline().addBefore(NAME, null, layer);
    }
}
