package dev.waystation.examples.skirmish;

/** One screen of the game. Nothing in it waits for the network or the player. */
interface Stage {
    /** Handles what has happened since the last call, and returns the stage that goes on: usually this one. */
    Stage step();

    /** Handles a line that the player typed. */
    void command(String line);

    /** Starts to end the program. Later steps lead to {@link Exit}. */
    void quit();

    /** The last stage. */
    record Exit(boolean success) implements Stage {
        @Override
        public Stage step() {
            return this;
        }

        @Override
        public void command(String line) {}

        @Override
        public void quit() {}
    }
}
