package dev.waystation.relay.transport.internal.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftReport.Rendezvous;
import dev.waystation.protocol.relay.CraftReport.WarpWish;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.transport.internal.json.Optionality.OmitEmpty;
import dev.waystation.relay.transport.internal.json.Optionality.OrEmpty;
import java.time.Instant;
import java.util.List;

/** A report in the form of terminal-space-program, which ignores our additions: the wish and a craft's extra bytes. */
record ReportJson(
        @OrEmpty String owner,
        @OrEmpty Instant subspaceTime,
        @JsonSetter(contentNulls = Nulls.AS_EMPTY) List<CraftState> crafts,
        @OmitEmpty long activeCraftId,
        @OmitEmpty double effWarp,
        @OmitEmpty String rendezvousTarget,
        @OrEmpty Instant rendezvousTau,
        @OmitEmpty double rendezvousCa,
        boolean rendezvousInitiator,
        @OmitEmpty double rendezvousRate,
        boolean rendezvousBurning,
        boolean paused,
        @OmitEmpty double wishRate,
        @OmitEmpty List<String> wishClampedBy,
        @OmitEmpty String wishSyncTarget) {

    /** Adding 0 turns a negative zero into the zero that is left out. */
    static ReportJson of(CraftReport report) {
        Rendezvous rendezvous = report.rendezvous();
        WarpWish wish = report.wish();
        return new ReportJson(
                report.owner(),
                report.subspaceTime(),
                report.crafts(),
                report.activeCraftId(),
                report.effWarp() + 0.0,
                rendezvous.target(),
                rendezvous.tau(),
                rendezvous.ca() + 0.0,
                rendezvous.initiator(),
                rendezvous.rate() + 0.0,
                rendezvous.burning(),
                report.paused(),
                wish.rate() + 0.0,
                wish.clampedBy(),
                wish.syncTarget());
    }

    CraftReport toReport() {
        Rendezvous rendezvous = new Rendezvous(
                rendezvousTarget, rendezvousTau, rendezvousCa, rendezvousInitiator, rendezvousRate, rendezvousBurning);
        WarpWish wish = new WarpWish(wishRate, wishClampedBy, wishSyncTarget);
        return new CraftReport(owner, subspaceTime, crafts, activeCraftId, effWarp, paused, rendezvous, wish);
    }

    record CraftJson(
            @OrEmpty long id,
            @OrEmpty String name,
            @OmitEmpty String glyph,
            @OrEmpty String system,
            @OrEmpty String primary,
            @OrEmpty Vec3 r,
            @OrEmpty Vec3 v,
            boolean landed,
            @OmitEmpty GameBytes extra) {
        static CraftJson of(CraftState c) {
            return new CraftJson(
                    c.id(), c.name(), c.glyph(), c.system(), c.primary(), c.r(), c.v(), c.landed(), c.extra());
        }

        CraftState toCraft() {
            return new CraftState(id, name, glyph, system, primary, r, v, landed, extra);
        }
    }

    record VectorJson(
            @JsonProperty("X") double x,
            @JsonProperty("Y") double y,
            @JsonProperty("Z") double z) {
        static VectorJson of(Vec3 vector) {
            return new VectorJson(vector.x(), vector.y(), vector.z());
        }

        Vec3 toVector() {
            return new Vec3(x, y, z);
        }
    }
}
