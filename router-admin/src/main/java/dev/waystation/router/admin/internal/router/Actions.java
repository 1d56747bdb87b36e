package dev.waystation.router.admin.internal.router;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.CONFLICT;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;

import dev.waystation.router.admin.internal.http.HttpException;
import dev.waystation.router.admin.internal.http.HttpServer;
import dev.waystation.router.admin.internal.http.Parameters;
import dev.waystation.router.admin.internal.http.Responses;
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
    private static final Logger LOG = LoggerFactory.getLogger(Actions.class);
    private static final Duration LONGEST_DRAIN = Duration.ofDays(1);

    private final RouterAdmin router;
    private final Drain drain;
    private final BanList bans;
    private final HttpServer server;

    Actions(RouterAdmin router, Drain drain, BanList bans, HttpServer server) {
        this.router = router;
        this.drain = drain;
        this.bans = bans;
        this.server = server;
    }

    FullHttpResponse remove(Parameters given) throws HttpException, IOException {
        String reason = wording("removed you", given);
        if (!router.removeMember(given.id("session"), given.id("member"), reason)) {
            throw new HttpException(NOT_FOUND, "that session has no such member; either may have gone");
        }
        return Responses.json(json -> {});
    }

    FullHttpResponse close(Parameters given) throws HttpException, IOException {
        if (!router.closeSession(given.id("session"), wording("closed the session", given))) {
            throw new HttpException(NOT_FOUND, "there is no such session; it may have ended");
        }
        return Responses.json(json -> {});
    }

    FullHttpResponse ban(Parameters given) throws HttpException, IOException {
        AddressRange range = rangeOf(given);
        int closed = bans.ban(range, wording("has banned your address", given))
                .orElseThrow(() -> new HttpException(
                        CONFLICT, "there are " + BanList.MAX_BANS + " bans already; move some to the deny list"));
        LOG.warn("the operator banned {}; connections closed: {}", range, closed);
        return Responses.json(json -> json.writeNumberField("closed", closed));
    }

    FullHttpResponse unban(Parameters given) throws HttpException, IOException {
        AddressRange range = rangeOf(given);
        if (!bans.unban(range)) {
            throw new HttpException(
                    NOT_FOUND, range + " is not among the bans; the deny list is changed in the settings");
        }
        LOG.warn("the operator lifted the ban on {}", range);
        return Responses.json(json -> {});
    }

    FullHttpResponse drain(Parameters given) throws HttpException, IOException {
        OptionalLong seconds = given.number("seconds", 0, LONGEST_DRAIN.toSeconds());
        if (seconds.isPresent()) {
            drain.start(Duration.ofSeconds(seconds.getAsLong()));
        } else {
            drain.start();
        }
        return Responses.json(json -> Reports.writeState(json, drain));
    }

    /** Moves to a free port, so that a successor can have this one. */
    FullHttpResponse makeWay() throws HttpException, IOException {
        if (!drain.isStarted()) {
            throw new HttpException(CONFLICT, "this router is not draining");
        }
        server.listen(0);
        LOG.info("a successor takes the admin port, so this router's is now {}", server.url());
        return Responses.json(json -> json.writeNumberField("adminPort", server.port()));
    }

    /** A player's game shows these words alone, so they have to say who acted. */
    private static String wording(String deed, Parameters given) {
        return "the router's operator " + deed
                + given.text("reason")
                        .filter(reason -> !reason.isBlank())
                        .map(reason -> ": " + reason.strip())
                        .orElse("");
    }

    static AddressRange rangeOf(Parameters given) throws HttpException {
        try {
            return AddressRange.parse(given.requiredText("address"));
        } catch (IllegalArgumentException e) {
            throw new HttpException(BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }
}
