package dev.waystation.examples.orbits.flight;

/** Whoever is at the controls: a person at a window, or a script. */
public interface Pilot {
    /** Looks at the scene and works the controls. Called on the game's thread after every tick. */
    void fly(Scene scene, Controls controls);
}
