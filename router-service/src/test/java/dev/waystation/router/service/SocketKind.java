package dev.waystation.router.service;

/** Runs a test on epoll, where the machine has it, and on NIO. */
public enum SocketKind {
    BEST,
    PORTABLE;

    public RouterConfig router() {
        return apply(Router.onLoopback());
    }

    RouterConfig apply(RouterConfig config) {
        return this == BEST ? config : config.portableSockets();
    }
}
