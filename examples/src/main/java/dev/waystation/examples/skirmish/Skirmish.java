package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Rules;
import dev.waystation.router.client.game.NetDebugLog;
import java.util.Locale;

/**
 * One player's game, with no terminal, thread or clock of its own. It goes from {@link Menu} through {@link Entrance} and {@link Lobby} to {@link
 * Match} and back, as long as somebody calls {@link #step}.
 */
final class Skirmish {
    static final String HOW_TO_PLAY = """
            Everyone gives orders in secret, then all tanks drive at once and the shells land.
              ddw      drive up to %s steps: w up, a left, s down, d right
              dd g5    drive up to %s steps and shell g5, up to %s steps from where you are now
              g5       shell without driving;  hold  does neither
            End a turn on the flag F without being hit: +%s.  Direct hit: +%s.  Splash, one square off: +%s.
            Woods %% stop splash. Rock # and water ~ stop tanks. A turn without firing loads a shell.
            Also: say TEXT, who, invite, avatar TEXT, ping, help, quit, and reload to read skirmish.cfg again.
            In the lobby: ready. For its host: start, bot, turns N, host NAME, and later too kick NAME and ban NAME.""".formatted(
                    Rules.STEPS,
                    Rules.STEPS_WHEN_FIRING,
                    Rules.RANGE,
                    Rules.FLAG_POINTS,
                    Rules.DIRECT_HIT_POINTS,
                    Rules.SPLASH_POINTS);

    private final Context context;
    private Stage stage;

    Skirmish(Context context) {
        this.context = context;
        this.stage = new Menu(context, context.plan().opening());
    }

    void step() {
        stage = stage.step();
    }

    /** Handles a line that the player typed. */
    void type(String line) {
        switch (line.strip().toLowerCase(Locale.ROOT)) {
            case "" -> {}
            case "help", "?" -> HOW_TO_PLAY.lines().forEach(context::say);
            case "quit", "exit" -> stage.quit();
            case "reload" -> reloadSettings();
            default -> stage.command(line.strip());
        }
    }

    boolean hasEnded() {
        return stage instanceof Stage.Exit;
    }

    /** Whether it ended because the player quit or a bot finished its game. */
    boolean hasSucceeded() {
        return stage instanceof Stage.Exit exit && exit.success();
    }

    private void reloadSettings() {
        NetDebugLog log = context.log();
        log.reload();
        context.say("The network debug log is " + (log.isEnabled() ? "on: " + log.path() : "off."));
    }
}
