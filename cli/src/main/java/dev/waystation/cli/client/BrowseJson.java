package dev.waystation.cli.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.SessionListing;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** The result of a search for scripts: one line of JSON. */
final class BrowseJson {
    private static final int FORMAT_VERSION = 1;

    private BrowseJson() {}

    static String of(List<RouterRow> rows) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("version", FORMAT_VERSION);
            json.writeArrayFieldStart("routers");
            for (RouterRow row : rows) {
                write(json, row);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        // JSON allows C1 controls and direction overrides, which a terminal obeys. Their escapes are JSON's too.
        return Printable.escape(text.toString());
    }

    private static void write(JsonGenerator json, RouterRow row) throws IOException {
        json.writeStartObject();
        json.writeStringField("address", row.address().toString());
        json.writeStringField("name", row.name());
        List<SessionListing> sessions = List.of();
        if (row instanceof RouterRow.Answered router) {
            json.writeStringField("id", router.routerId());
            json.writeNumberField("pingMillis", BigDecimal.valueOf(router.ping().toNanos() / 1000, 3));
            sessions = router.sessions();
        } else if (row instanceof RouterRow.Failed router) {
            json.writeStringField("error", router.reason().message());
        }
        json.writeArrayFieldStart("sessions");
        for (SessionListing session : sessions) {
            write(json, session);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, SessionListing session) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", Integer.toUnsignedLong(session.id()));
        json.writeStringField("name", session.name());
        json.writeStringField("host", session.hostedBy());
        json.writeNumberField("players", session.players());
        json.writeNumberField("seats", session.seats());
        json.writeStringField("build", session.build());
        json.writeBooleanField("hasPassword", session.hasPassword());
        json.writeObjectFieldStart("properties");
        for (Map.Entry<String, String> property : session.properties().entrySet()) {
            json.writeStringField(property.getKey(), property.getValue());
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
