package dev.waystation.relay.transport;

import java.util.function.Consumer;
import dev.waystation.router.client.SessionOptions;

/** What a hub's options come to. */
record HubConfig(SessionOptions session, int rosterSize, double topWarp, Consumer<String> log) {}
