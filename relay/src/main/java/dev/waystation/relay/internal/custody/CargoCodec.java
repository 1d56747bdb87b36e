package dev.waystation.relay.internal.custody;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.DockWorld;
import dev.waystation.relay.Motion;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns a world's craft into cargo, and cargo into craft at this world's time. */
public final class CargoCodec<C> {
    private final DockWorld<C> world;
    private final Tuning settings;
    private final String me;

    CargoCodec(DockWorld<C> world, Tuning settings, String me) {
        this.world = world;
        this.settings = settings;
        this.me = me;
    }

    /** Null if the craft is too large to travel. */
    @Nullable
    public Cargo pack(C craft) {
        byte[] bytes = world.encode(craft);
        return bytes.length > Cargo.MAX_BYTES ? null : new Cargo(GameBytes.of(bytes), world.now(), me);
    }

    /** Null if the world has no such craft, or it is too large to travel. */
    @Nullable
    public Cargo packById(long id) {
        return world.find(id).map(this::pack).orElse(null);
    }

    C unpack(Cargo cargo) throws IOException {
        C craft = world.decode(cargo.craft().toArray());
        CraftState state = world.stateOf(craft);
        double gap = SimTime.secondsBetween(cargo.at(), world.now());
        Motion motion = gap == 0 || state.landed()
                ? null
                : settings.propagator.step(state.r(), state.v(), world.mu(state.system(), state.primary()), gap);
        return motion == null ? craft : world.moved(craft, motion);
    }

    /** Pushes a craft clear of the stack: along its velocity, or outward if it is at rest. */
    public C push(C craft) {
        CraftState state = world.stateOf(craft);
        Vec3 heading = state.v().length() > 0 ? state.v() : state.r();
        if (heading.length() == 0) {
            return craft;
        }
        Vec3 along = heading.times(1 / heading.length());
        return world.moved(
                craft,
                new Motion(
                        state.r().plus(along.times(settings.pushRange)),
                        state.v().plus(along.times(settings.pushSpeed))));
    }
}
