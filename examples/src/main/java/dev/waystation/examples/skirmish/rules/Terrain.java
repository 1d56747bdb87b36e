package dev.waystation.examples.skirmish.rules;

/** What a square is made of. */
public enum Terrain {
    PLAIN,
    /** Shelters a tank from everything but a direct hit. */
    WOODS,
    ROCK,
    WATER;

    public boolean isPassable() {
        return this == PLAIN || this == WOODS;
    }
}
