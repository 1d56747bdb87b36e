package dev.waystation.protocol.relay;

import java.util.Objects;

/**
 * One craft at the time of its report. Each text has at most 256 characters.
 *
 * @param id unique within its owner's world
 * @param primary the body that it orbits, to which {@code r} and {@code v} are relative
 * @param extra the game's own, such as a colour or an attitude
 */
public record CraftState(
        long id,
        String name,
        String glyph,
        String system,
        String primary,
        Vec3 r,
        Vec3 v,
        boolean landed,
        GameBytes extra) {
    public static final int MAX_EXTRA_BYTES = 256;

    public CraftState {
        Checks.text("name", name);
        Checks.text("glyph", glyph);
        Checks.text("system", system);
        Checks.text("primary", primary);
        Objects.requireNonNull(r, "r");
        Objects.requireNonNull(v, "v");
        Checks.atMost("extra", extra.size(), MAX_EXTRA_BYTES, "bytes");
    }

    /** A craft in flight, with no glyph and no extra bytes. */
    public static CraftState flying(long id, String name, String system, String primary, Vec3 r, Vec3 v) {
        return new CraftState(id, name, "", system, primary, r, v, false, GameBytes.EMPTY);
    }
}
