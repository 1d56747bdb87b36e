package dev.waystation.router.admin.internal.router;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.waystation.router.admin.internal.http.HttpException;
import dev.waystation.router.admin.internal.http.Parameters;
import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.service.RouterAdmin;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.util.Iterator;

/** One answer of {@code /api/sessions}: the sessions after a given id, which is how a reader asks for the next page. */
final class SessionsResponse implements Responses.Fields {
    private static final int MAX_SESSIONS = 1000;

    /** A page ends with the session that passes this, so that it stays near half a megabyte. */
    private static final int ENOUGH_MEMBERS = 3000;

    private final RouterAdmin router;
    private final int after;
    private final long limit;
    private final SessionSearch search;

    SessionsResponse(RouterAdmin router, Parameters given) throws HttpException {
        this.router = router;
        this.after = (int) given.number("after", 0, 0xFFFF_FFFFL).orElse(0);
        this.limit = given.number("limit", 1, MAX_SESSIONS).orElse(MAX_SESSIONS);
        this.search = new SessionSearch(given.text("search").orElse(""), router);
    }

    @Override
    public void writeTo(JsonGenerator json) throws IOException {
        Iterator<SessionStatus> sessions =
                router.sessionsAfter(after).filter(search::finds).iterator();
        int last = after;
        int members = 0;
        json.writeArrayFieldStart("sessions");
        for (int count = 0; count < limit && members < ENOUGH_MEMBERS && sessions.hasNext(); count++) {
            SessionStatus session = sessions.next();
            write(json, session);
            last = session.id();
            members += session.members().size();
        }
        json.writeEndArray();
        if (sessions.hasNext()) {
            json.writeNumberField("next", Integer.toUnsignedLong(last));
        }
    }

    private void write(JsonGenerator json, SessionStatus session) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", Integer.toUnsignedLong(session.id()));
        json.writeStringField("name", session.name());
        json.writeStringField("build", session.build());
        json.writeNumberField("players", session.players());
        json.writeNumberField("spectators", session.members().size() - session.players());
        json.writeNumberField("seats", session.seats());
        json.writeBooleanField("locked", session.locked());
        json.writeNumberField("storeEntries", session.storeEntries());
        json.writeNumberField("storeBytes", session.storeBytes());
        json.writeArrayFieldStart("members");
        for (SessionStatus.Member member : session.members()) {
            write(json, member);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void write(JsonGenerator json, SessionStatus.Member member) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", member.id());
        json.writeStringField("name", member.name());
        json.writeStringField("address", NetUtil.toAddressString(member.address()));
        if (member.account().isPresent()) {
            json.writeStringField("account", member.account().get());
        }
        json.writeBooleanField("owner", member.owner());
        json.writeBooleanField("spectator", member.spectator());
        json.writeBooleanField("away", member.away());
        if (member.roundTrip().isPresent()) {
            json.writeNumberField(
                    "roundTripMillis", Responses.millis(member.roundTrip().get()));
        }
        json.writeNumberField("backlogBytes", member.backlogBytes());
        if (search.finds(member)) {
            json.writeBooleanField("found", true);
        }
        json.writeEndObject();
    }
}
