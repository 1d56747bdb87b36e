package dev.waystation.relay.transport.internal.hub;

import dev.waystation.router.client.SessionOptions;
import java.util.function.Consumer;

/** What a hub's options come to. */
public record HubConfig(SessionOptions session, int rosterSize, double topWarp, Consumer<String> log) {}
