package dev.waystation.relay.transport.json;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.Refusal;
import java.io.IOException;

/** What the relay's hub says to a player. */
public final class HubJson {
    private HubJson() {}

    public static void write(JsonOut out, HubMessage message) throws IOException {
        if (message instanceof HubMessage.Report report) {
            out.text("type", "report");
            out.object("report", report.report(), ReportJson::write);
        } else if (message instanceof Presence presence) {
            out.text("type", "presence");
            out.text("owner", presence.owner());
            out.text("handle", presence.handle());
            out.choice("status", presence.status());
        } else if (message instanceof Docks docks) {
            out.text("type", "docks");
            writeDocks(out, docks);
        } else if (message instanceof HubMessage.Answer answer) {
            out.text("type", "answer");
            out.id("number", answer.number());
            out.object("refusal", answer.refusal(), HubJson::writeRefusal);
            writeDocks(out, answer.docks());
            out.time("start_at", answer.startAt());
        } else if (message instanceof HubMessage.Closed closed) {
            out.text("type", "closed");
            out.object("reason", closed.reason(), HubJson::writeRefusal);
        } else {
            out.text("type", "who_is_there");
        }
    }

    public static HubMessage read(JsonIn in) throws BadJsonException {
        String type = in.text("type");
        return switch (type) {
            case "report" -> new HubMessage.Report(in.object("report", ReportJson::read));
            case "presence" -> readPresence(in);
            case "docks" -> readDocks(in);
            case "answer" ->
                new HubMessage.Answer(
                        in.id("number"),
                        in.optionalObject("refusal", HubJson::readRefusal),
                        readDocks(in),
                        in.optionalTime("start_at"));
            case "closed" -> new HubMessage.Closed(in.object("reason", HubJson::readRefusal));
            case "who_is_there" -> new HubMessage.WhoIsThere();
            default -> throw in.bad("type", "\"" + type + "\" is not known");
        };
    }

    private static Presence readPresence(JsonIn in) throws BadJsonException {
        return new Presence(in.text("owner"), in.text("handle"), in.choice("status", HubMessage.Status.class));
    }

    private static void writeDocks(JsonOut out, Docks docks) throws IOException {
        out.id("revision", docks.revision());
        out.id("last_move", docks.lastMove());
        out.flag("last_move_accepted", docks.lastMoveAccepted());
        out.objects("docks", docks.docks(), LedgerJson::writeDock);
    }

    private static Docks readDocks(JsonIn in) throws BadJsonException {
        return new Docks(
                in.id("revision"),
                in.id("last_move"),
                in.flag("last_move_accepted"),
                in.objects("docks", LedgerJson::readDock));
    }

    private static void writeRefusal(JsonOut out, Refusal refusal) throws IOException {
        out.choice("cause", refusal.cause());
        out.text("message", refusal.message());
    }

    private static Refusal readRefusal(JsonIn in) throws BadJsonException {
        return new Refusal(in.choice("cause", Refusal.Cause.class), in.text("message"));
    }
}
