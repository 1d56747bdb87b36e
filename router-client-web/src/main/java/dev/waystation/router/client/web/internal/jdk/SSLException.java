package dev.waystation.router.client.web.internal.jdk;

import java.io.IOException;

/** A browser never tells that TLS was what failed, so there is no instance. */
public abstract class SSLException extends IOException {}
