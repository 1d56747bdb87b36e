package dev.waystation.it.client;

import dev.waystation.router.client.Transport;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class of tests over TCP, TLS and WebSocket. Its constructor is given the {@link Transport}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedClass
@EnumSource(
        value = Transport.class,
        names = {"TCP", "TLS", "WS"})
@interface OverEachTransport {}
