package dev.waystation.router.service;

import java.net.BindException;

/** A router could not start because another program, or another router, has its port. */
public final class PortInUseException extends BindException {
    private final int port;

    PortInUseException(String protocol, int port, Throwable cause) {
        super(protocol + " port " + port + " is in use; stop the program that has it, or choose another port");
        this.port = port;
        initCause(cause);
    }

    public int port() {
        return port;
    }
}
