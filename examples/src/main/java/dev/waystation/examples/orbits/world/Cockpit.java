package dev.waystation.examples.orbits.world;

import java.util.HashSet;
import java.util.Set;

/** How the controls stand. The flight writes it and the world reads it. It is never saved. */
public final class Cockpit {
    public double selectedWarp = 1;
    public boolean paused;
    public Burn burn = Burn.NONE;
    /** The autopilot's ceiling on the warp. */
    public double warpLimit = Double.POSITIVE_INFINITY;
    /** The owner of the ship that is aimed at; empty for none. */
    public String target = "";
    /** The players whose clocks this one will not share, and who therefore cannot dock with it either. */
    public final Set<String> blocked = new HashSet<>();
}
