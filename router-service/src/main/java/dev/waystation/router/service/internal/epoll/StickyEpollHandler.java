package dev.waystation.router.service.internal.epoll;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoOps;

/**
 * Netty's epoll handler, but a channel that waits for nothing stays in the epoll set. Netty takes it out and cannot put it back,
 * so a client that had ended its output would lose what was due to it as soon as its socket filled up.
 */
record StickyEpollHandler(IoHandler netty) implements IoHandler {
    @Override
    public IoRegistration register(IoHandle handle) throws Exception {
        IoRegistration registration = netty.register(handle);
        return handle instanceof EpollTransport ? registration : new StickyRegistration(registration);
    }

    @Override
    public void initialize() {
        netty.initialize();
    }

    @Override
    public int run(IoHandlerContext context) {
        return netty.run(context);
    }

    @Override
    public void prepareToDestroy() {
        netty.prepareToDestroy();
    }

    @Override
    public void destroy() {
        netty.destroy();
    }

    @Override
    public void wakeup() {
        netty.wakeup();
    }

    @Override
    public boolean isCompatible(Class<? extends IoHandle> type) {
        return netty.isCompatible(type);
    }

    private record StickyRegistration(IoRegistration netty) implements IoRegistration {
        /** Edge-triggered, so that a reset, which is reported unasked, does not spin the loop. */
        @Override
        public long submit(IoOps ops) {
            return netty.submit(((EpollIoOps) ops).value() == 0 ? EpollIoOps.EPOLLET : ops);
        }

        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals") // Netty's signature.
        public <T> T attachment() {
            return netty.attachment();
        }

        @Override
        public boolean isValid() {
            return netty.isValid();
        }

        @Override
        public boolean cancel() {
            return netty.cancel();
        }
    }
}
