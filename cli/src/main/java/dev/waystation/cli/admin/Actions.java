package dev.waystation.cli.admin;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.CONFLICT;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;

import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.RouterAdmin;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an operator can do through the admin port. */
final class Actions {
    @FunctionalInterface
    interface Move {
        /** Returns the new port. */
        int toAnotherPort() throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(Actions.class);
    private static final Duration LONGEST_DRAIN = Duration.ofDays(1);

    private final RouterAdmin router;
    private final Drain drain;
    private final Doorkeeper doors;
    private final Move move;

    Actions(RouterAdmin router, Drain drain, Doorkeeper doors, Move move) {
        this.router = router;
        this.drain = drain;
        this.doors = doors;
        this.move = move;
    }

    FullHttpResponse remove(Parameters given) throws Rejection, IOException {
        String reason = given.text("reason").orElse("removed by the router's operator");
        if (!router.removeMember(given.id("session"), given.id("member"), reason)) {
            throw new Rejection(NOT_FOUND, "that session has no such member; either may have gone");
        }
        return Response.json(json -> {});
    }

    FullHttpResponse close(Parameters given) throws Rejection, IOException {
        if (!router.closeSession(given.id("session"))) {
            throw new Rejection(NOT_FOUND, "there is no such session; it may have ended");
        }
        return Response.json(json -> {});
    }

    FullHttpResponse ban(Parameters given) throws Rejection, IOException {
        AddressRange range = rangeOf(given);
        int closed = doors.ban(range);
        LOG.warn("the operator banned {}; connections closed: {}", range, closed);
        return Response.json(json -> json.writeNumberField("closed", closed));
    }

    FullHttpResponse unban(Parameters given) throws Rejection, IOException {
        AddressRange range = rangeOf(given);
        if (!doors.unban(range)) {
            throw new Rejection(NOT_FOUND, range + " is not among the bans; the deny list is changed in the settings");
        }
        LOG.warn("the operator lifted the ban on {}", range);
        return Response.json(json -> {});
    }

    FullHttpResponse drain(Parameters given) throws Rejection, IOException {
        OptionalLong seconds = given.number("seconds", 0, LONGEST_DRAIN.toSeconds());
        if (seconds.isPresent()) {
            drain.start(Duration.ofSeconds(seconds.getAsLong()));
        } else {
            drain.start();
        }
        return Response.json(json -> Reports.writeState(json, drain));
    }

    FullHttpResponse makeWay() throws Rejection, IOException {
        if (!drain.isStarted()) {
            throw new Rejection(CONFLICT, "this router is not draining");
        }
        int port = move.toAnotherPort();
        return Response.json(json -> json.writeNumberField("adminPort", port));
    }

    private static AddressRange rangeOf(Parameters given) throws Rejection {
        try {
            return AddressRange.parse(given.requiredText("address"));
        } catch (IllegalArgumentException e) {
            throw new Rejection(BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }
}
