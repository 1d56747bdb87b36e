package dev.waystation.router.service;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waystation.protocol.Printable;
import dev.waystation.router.core.internal.port.CloseCause;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyProtocolException;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.util.Objects;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;

/**
 * Takes a new channel through what its entrance asks: a PROXY header, then TLS, then the WebSocket upgrade. It stands last in
 * the pipeline, puts each layer in front of itself, and in the end gives way to the client's transport.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
final class Arrival extends ChannelInboundHandlerAdapter {
    private static final String NAME = "arrival";
    private static final String TLS_ONLY = "this router takes only TLS; start its address with ";

    private final SocketChannel channel;
    private final Entrance entrance;
    private final Consumer<Reservation> servePlain;
    private final InetSocketAddress peer;
    private Reservation reservation;
    private Runnable endOutput;
    private boolean encrypted;

    private Arrival(SocketChannel channel, Entrance entrance, Consumer<Reservation> servePlain) {
        this.channel = channel;
        this.entrance = entrance;
        this.servePlain = servePlain;
        this.peer = channel.remoteAddress();
        this.endOutput = channel::shutdownOutput;
        InetSocketAddress counted = entrance.isProxy(peer.getAddress()) ? ProxyHeader.pending(peer) : peer;
        this.reservation = new Reservation(channel, entrance.pump(), counted, null);
    }

    /**
     * Starts on a channel that has read nothing yet.
     *
     * @param servePlain takes over if the channel turns out to need no layer
     */
    static void begin(SocketChannel channel, Entrance entrance, Consumer<Reservation> servePlain) {
        Arrival arrival = new Arrival(channel, entrance, servePlain);
        channel.pipeline().addLast(NAME, arrival);
        if (entrance.isProxy(arrival.peer.getAddress())) {
            arrival.addLayer(ProxyHeader.decoder());
        } else {
            arrival.afterProxyHeader();
        }
    }

    /** Bytes get this far only from a client that has been turned away. */
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (message instanceof HAProxyMessage header) {
                if (reservation.isHeld()) {
                    InetSocketAddress player = ProxyHeader.source(header, peer);
                    reservation = new Reservation(channel, entrance.pump(), player, reservation);
                }
                afterProxyHeader();
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == TlsDetector.Found.TLS) {
            startTls();
        } else if (event == TlsDetector.Found.PLAIN) {
            afterTls();
        } else if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
            encrypted = true;
            afterTls();
        } else if (event instanceof WebSocketUpgrade answer) {
            answer(entrance.tlsOnly() && !encrypted ? WebSocketUpgrade.forbidden(TLS_ONLY + "wss://") : answer);
        } else if (Pipelines.isEndOfInput(event)) {
            channel.config().setAutoRead(false);
            reservation.inputEnded(CloseCause.BY_CLIENT);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        reservation.inputEnded(CloseCause.LOST);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable thrown) {
        Throwable problem = Pipelines.unwrap(thrown);
        if (thrown instanceof HAProxyProtocolException) {
            reservation.refuse("it is a trusted proxy, and sent no valid PROXY header");
        } else if (problem instanceof NotSslRecordException) {
            reservation.refuse("TLS failed: a record is damaged"); // Netty's message is a dump of the input.
        } else if (problem instanceof ProtocolException || problem instanceof SocketTimeoutException) {
            reservation.refuse(String.valueOf(problem.getMessage()));
        } else if (problem instanceof SSLException || thrown instanceof DecoderException) {
            reservation.refuse("TLS failed: " + Printable.escape(String.valueOf(problem.getMessage())));
        } else if (!(problem instanceof IOException)) {
            entrance.pump().log.logBug("closing " + peer, problem);
        }
        Pipelines.closeNow(channel);
    }

    private void afterProxyHeader() {
        if (entrance.tls() == null) {
            afterTls();
        } else {
            addLayer(new TlsDetector());
        }
    }

    private void startTls() {
        TlsLayer layer = TlsLayer.of(channel, Objects.requireNonNull(entrance.tls()), entrance.leftovers());
        endOutput = () -> layer.endOutput(channel);
        addLayer(layer);
    }

    private void afterTls() {
        if (entrance.origins() != null) {
            addLayer(new RequestReader(entrance.origins(), entrance.leftovers()));
            return;
        }
        if (entrance.tlsOnly() && !encrypted) {
            reservation.refuse(TLS_ONLY + "tls://");
        }
        finish(encrypted);
    }

    private void answer(WebSocketUpgrade answer) {
        channel.writeAndFlush(Unpooled.copiedBuffer(answer.response(), ISO_8859_1));
        if (answer.refusal() != null) {
            reservation.refuse(answer.refusal());
            endOutput.run();
            return;
        }
        WebSocketLayer layer = new WebSocketLayer();
        addLayer(layer);
        ChannelHandlerContext place = channel.pipeline().context(layer);
        endOutput = () -> layer.endOutput(place);
        finish(true);
    }

    private void finish(boolean layered) {
        if (!reservation.isHeld()) {
            reservation.sayFarewell(endOutput);
            return;
        }
        if (layered) {
            ChannelClient.serveLayered(channel, entrance.pump(), endOutput, reservation::passTo);
        } else {
            servePlain.accept(reservation);
        }
        channel.pipeline().remove(this);
    }

    private void addLayer(ChannelHandler layer) {
        channel.pipeline().addBefore(NAME, null, layer);
    }
}
