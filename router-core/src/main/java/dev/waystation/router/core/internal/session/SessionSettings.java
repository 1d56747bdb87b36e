package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import org.jspecify.annotations.Nullable;

/** What is settled when a session is made, and never changes. */
public record SessionSettings(
        int id,
        InviteCode code,
        WireString name,
        WireString hostName,
        WireString build,
        int seats,
        long graceMillis,
        boolean unlisted,
        boolean passesOwnership,
        @Nullable PasswordHash password) {
    /** Stock clients neither see nor enter such a session. */
    public boolean isProtected() {
        return unlisted || password != null;
    }

    /** The same session on a router where it has this id and this code. */
    SessionSettings with(int newId, InviteCode newCode) {
        return new SessionSettings(
                newId, newCode, name, hostName, build, seats, graceMillis, unlisted, passesOwnership, password);
    }

    void save(PayloadWriter out) {
        code.writeTo(out.u32(id)).string(name).string(hostName).string(build);
        out.u16(seats)
                .u32((int) graceMillis)
                .bool(unlisted)
                .bool(passesOwnership)
                .bool(password != null);
        if (password != null) {
            password.writeTo(out);
        }
    }

    /** The limit on grace may have been lowered since the session was saved. */
    static SessionSettings restore(PayloadReader in, long maxGraceMillis) throws PayloadException {
        SessionSettings settings = new SessionSettings(
                in.u32(),
                InviteCode.read(in),
                in.string(Protocol.MAX_SESSION_NAME_BYTES),
                in.string(Protocol.MAX_NAME_BYTES),
                in.string(Protocol.MAX_NAME_BYTES),
                in.u16(),
                Math.min(Integer.toUnsignedLong(in.u32()), maxGraceMillis),
                in.bool(),
                in.bool(),
                in.bool() ? PasswordHash.read(in) : null);
        if (settings.id == 0 || settings.name.isEmpty() || settings.build.isEmpty() || settings.seats == 0) {
            throw new PayloadException("a session lacks an id, a name, a build or seats");
        }
        return settings;
    }
}
