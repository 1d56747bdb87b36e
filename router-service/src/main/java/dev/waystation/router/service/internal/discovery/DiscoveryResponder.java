package dev.waystation.router.service.internal.discovery;

import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import org.jspecify.annotations.Nullable;

/**
 * Answers discovery probes. Only a socket bound to every address hears broadcasts. So a router that listens on one address
 * has a second socket bound there, and replies through it, because a browser dials the address that the reply came from.
 */
@ChannelHandler.Sharable
public final class DiscoveryResponder extends SimpleChannelInboundHandler<DatagramPacket> {
    private final DiscoveryPolicy policy;
    private final byte[] reply;
    private final Counters counters;
    private final EventLog log;
    private volatile @Nullable Channel onHost;

    public DiscoveryResponder(DiscoveryPolicy policy, Discovery.Reply reply, Counters counters, EventLog log) {
        this.policy = policy;
        this.reply = reply.toBytes();
        this.counters = counters;
        this.log = log;
    }

    public void replyThrough(Channel onHost) {
        this.onHost = onHost;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports its failure through the pipeline.
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket probe) {
        if (!Discovery.isProbe(ByteBufUtil.getBytes(probe.content()))) {
            return;
        }
        Channel bound = onHost;
        Channel out = bound == null ? context.channel() : bound;
        Counter verdict = out.isWritable()
                ? policy.judge(probe.sender().getAddress(), context.channel().equals(bound), System.nanoTime())
                : Counter.DISCOVERY_LIMITED;
        counters.increment(verdict);
        if (verdict == Counter.DISCOVERY_ANSWERED) {
            out.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(reply), probe.sender()), out.voidPromise());
        }
    }

    /** One unreachable prober must not end discovery. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
        log.log(EventLog.Topic.DETAIL, () -> "discovery: " + problem);
    }
}
