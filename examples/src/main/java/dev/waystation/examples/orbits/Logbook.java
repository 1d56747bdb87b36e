package dev.waystation.examples.orbits;

import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.protocol.Printable;
import java.util.Optional;

/** The display of a game without a window: it prints the news, and ends the game when the hub does. */
final class Logbook implements Game.Display {
    private final Runnable quit;
    private boolean joined;
    private Optional<String> lastTrouble = Optional.empty();

    Logbook(Runnable quit) {
        this.quit = quit;
    }

    @Override
    public void show(Scene scene, Optional<String> linkTrouble) {
        if (scene.frame().ended().isPresent()) {
            quit.run();
            return;
        }
        if (scene.frame().ready() && !joined) {
            joined = true;
            print("You are in orbit.");
        }
        if (!linkTrouble.equals(lastTrouble)) {
            lastTrouble = linkTrouble;
            print(linkTrouble.orElse("The hub is in reach."));
        }
        scene.news().forEach(Logbook::print);
    }

    private static void print(String line) {
        System.out.println(Printable.escape(line));
    }
}
