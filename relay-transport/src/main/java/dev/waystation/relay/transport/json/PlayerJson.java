package dev.waystation.relay.transport.json;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import java.io.IOException;

/** What a player says to the relay's hub. */
public final class PlayerJson {
    private PlayerJson() {}

    public static void write(JsonOut out, PlayerMessage message) throws IOException {
        if (message instanceof PlayerMessage.Report report) {
            out.text("type", "report");
            out.object("report", report.report(), ReportJson::write);
        } else if (message instanceof PlayerMessage.Call call) {
            out.text("type", "call");
            out.id("number", call.number());
            out.object("command", call.command(), PlayerJson::writeCommand);
        } else {
            out.text("type", "refresh");
            out.id("revision", ((PlayerMessage.Refresh) message).revision());
        }
    }

    public static PlayerMessage read(JsonIn in) throws BadJsonException {
        String type = in.text("type");
        return switch (type) {
            case "report" -> new PlayerMessage.Report(in.object("report", ReportJson::read));
            case "call" -> new PlayerMessage.Call(in.id("number"), in.object("command", PlayerJson::readCommand));
            case "refresh" -> new PlayerMessage.Refresh(in.id("revision"));
            default -> throw in.bad("type", "\"" + type + "\" is not known");
        };
    }

    private static void writeCommand(JsonOut out, Command command) throws IOException {
        if (command instanceof Command.Hello hello) {
            out.text("type", "hello");
            out.text("handle", hello.handle());
            out.id("settled_move", hello.settledMove());
            out.id("pending_move", hello.pendingMove());
        } else if (command instanceof Command.Claim claim) {
            out.text("type", "claim");
            out.id("craft_id", claim.craftId());
            out.text("guest", claim.guest());
            out.id("guest_craft_id", claim.guestCraftId());
        } else if (command instanceof Command.Request request) {
            out.text("type", "request");
            out.choice("verb", request.verb());
            out.id("craft_id", request.craftId());
        } else if (command instanceof Command.Commit commit) {
            out.text("type", "commit");
            out.object("move", commit.move(), PlayerJson::writeMove);
        } else if (command instanceof Command.KeepCopy copy) {
            out.text("type", "keep_copy");
            out.id("dock_id", copy.dockId());
            out.id("epoch", copy.epoch());
            out.object("stack", copy.stack(), LedgerJson::writeCargo);
        } else {
            Command.Note note = (Command.Note) command;
            out.text("type", "note");
            out.id("dock_id", note.dockId());
            out.id("epoch", note.epoch());
            out.choice("step", note.step());
            out.time("at", note.at());
        }
    }

    private static Command readCommand(JsonIn in) throws BadJsonException {
        String type = in.text("type");
        return switch (type) {
            case "hello" -> new Command.Hello(in.text("handle"), in.id("settled_move"), in.id("pending_move"));
            case "claim" -> new Command.Claim(in.id("craft_id"), in.text("guest"), in.id("guest_craft_id"));
            case "request" -> new Command.Request(in.choice("verb", Command.Verb.class), in.id("craft_id"));
            case "commit" -> new Command.Commit(in.object("move", PlayerJson::readMove));
            case "keep_copy" ->
                new Command.KeepCopy(
                        in.id("dock_id"), in.id("epoch"), in.optionalObject("stack", LedgerJson::readCargo));
            case "note" ->
                new Command.Note(
                        in.id("dock_id"), in.id("epoch"), in.choice("step", Command.Step.class), in.time("at"));
            default -> throw in.bad("type", "\"" + type + "\" is not known");
        };
    }

    private static void writeMove(JsonOut out, Move move) throws IOException {
        out.id("id", move.id());
        out.id("previous", move.previous());
        out.choice("kind", move.kind());
        out.id("dock_id", move.dockId());
        out.id("epoch", move.epoch());
        out.id("craft_id", move.craftId());
        out.object("cargo", move.cargo(), LedgerJson::writeCargo);
    }

    private static Move readMove(JsonIn in) throws BadJsonException {
        return new Move(
                in.id("id"),
                in.id("previous"),
                in.choice("kind", Move.Kind.class),
                in.id("dock_id"),
                in.id("epoch"),
                in.id("craft_id"),
                in.optionalObject("cargo", LedgerJson::readCargo));
    }
}
