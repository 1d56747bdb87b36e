package dev.waystation.relay.transport.json;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftReport.Rendezvous;
import dev.waystation.protocol.relay.CraftReport.WarpWish;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import java.io.IOException;
import java.time.Instant;

/** Reports in the form of terminal-space-program, which ignores our additions: the wish and a craft's extra bytes. */
public final class ReportJson {
    private ReportJson() {}

    public static void write(JsonOut out, CraftReport report) throws IOException {
        out.text("owner", report.owner());
        out.time("subspace_time", report.subspaceTime());
        out.objects("crafts", report.crafts(), ReportJson::writeCraft);
        if (report.activeCraftId() != 0) {
            out.id("active_craft_id", report.activeCraftId());
        }
        unlessZero(out, "eff_warp", report.effWarp());
        Rendezvous rendezvous = report.rendezvous();
        unlessEmpty(out, "rendezvous_target", rendezvous.target());
        out.time("rendezvous_tau", rendezvous.tau());
        unlessZero(out, "rendezvous_ca", rendezvous.ca());
        out.flag("rendezvous_initiator", rendezvous.initiator());
        unlessZero(out, "rendezvous_rate", rendezvous.rate());
        out.flag("rendezvous_burning", rendezvous.burning());
        out.flag("paused", report.paused());
        unlessZero(out, "wish_rate", report.wish().rate());
        out.texts("wish_clamped_by", report.wish().clampedBy());
        unlessEmpty(out, "wish_sync_target", report.wish().syncTarget());
    }

    public static CraftReport read(JsonIn in) throws BadJsonException {
        return new CraftReport(
                in.text("owner", ""),
                timeOrZero(in, "subspace_time"),
                in.objects("crafts", ReportJson::readCraft),
                in.id("active_craft_id", 0),
                in.number("eff_warp"),
                in.flag("paused"),
                new Rendezvous(
                        in.text("rendezvous_target", ""),
                        timeOrZero(in, "rendezvous_tau"),
                        in.number("rendezvous_ca"),
                        in.flag("rendezvous_initiator"),
                        in.number("rendezvous_rate"),
                        in.flag("rendezvous_burning")),
                new WarpWish(in.number("wish_rate"), in.texts("wish_clamped_by"), in.text("wish_sync_target", "")));
    }

    private static void writeCraft(JsonOut out, CraftState craft) throws IOException {
        out.id("id", craft.id());
        out.text("name", craft.name());
        unlessEmpty(out, "glyph", craft.glyph());
        out.text("system", craft.system());
        out.text("primary", craft.primary());
        out.object("r", craft.r(), ReportJson::writeVector);
        out.object("v", craft.v(), ReportJson::writeVector);
        out.flag("landed", craft.landed());
        if (craft.extra().size() > 0) {
            out.bytes("extra", craft.extra().toArray());
        }
    }

    private static CraftState readCraft(JsonIn in) throws BadJsonException {
        return new CraftState(
                in.id("id", 0),
                in.text("name", ""),
                in.text("glyph", ""),
                in.text("system", ""),
                in.text("primary", ""),
                vectorOrZero(in, "r"),
                vectorOrZero(in, "v"),
                in.flag("landed"),
                in.has("extra") ? GameBytes.of(in.bytes("extra")) : GameBytes.EMPTY);
    }

    private static void writeVector(JsonOut out, Vec3 vector) throws IOException {
        out.number("X", vector.x());
        out.number("Y", vector.y());
        out.number("Z", vector.z());
    }

    private static Vec3 vectorOrZero(JsonIn in, String name) throws BadJsonException {
        Vec3 vector = in.optionalObject(name, axes -> new Vec3(axes.number("X"), axes.number("Y"), axes.number("Z")));
        return vector == null ? Vec3.ZERO : vector;
    }

    private static Instant timeOrZero(JsonIn in, String name) throws BadJsonException {
        return in.has(name) ? in.time(name) : Rendezvous.NO_TIME;
    }

    private static void unlessZero(JsonOut out, String name, double value) throws IOException {
        if (value != 0) {
            out.number(name, value);
        }
    }

    private static void unlessEmpty(JsonOut out, String name, String value) throws IOException {
        if (!value.isEmpty()) {
            out.text(name, value);
        }
    }
}
