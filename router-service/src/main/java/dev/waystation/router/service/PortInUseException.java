package dev.waystation.router.service;

import dev.waystation.router.service.internal.listener.Listeners;
import java.net.BindException;

/** A router could not start because another program, or another router, has its port. */
public final class PortInUseException extends BindException {
    private final int port;

    PortInUseException(Listeners.PortTaken taken) {
        super(taken.protocol + " port " + taken.port
                + " is in use; stop the program that has it, or choose another port");
        this.port = taken.port;
        initCause(taken.getCause());
    }

    public int port() {
        return port;
    }
}
