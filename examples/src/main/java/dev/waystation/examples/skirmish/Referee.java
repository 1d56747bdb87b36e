package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Move;
import dev.waystation.examples.skirmish.Message.Turn;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Bot;
import dev.waystation.examples.skirmish.rules.Orders;
import dev.waystation.examples.skirmish.rules.Rules;
import dev.waystation.router.client.game.PlayerSlots;
import dev.waystation.router.client.game.PlayerWait;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The coordinator's work for one turn. It needs only the shared state, so any peer can take it up at any time. */
final class Referee {
    static final Duration THINKING_TIME = Duration.ofMinutes(2);

    private final Battle battle;
    private final PlayerWait wait;
    private final Map<Integer, Orders> given = new HashMap<>();
    private boolean decided;

    Referee(Context context, Battle battle, PlayerSlots slots) {
        this.battle = battle;
        this.wait = new PlayerWait(
                "the orders of turn " + battle.turn(),
                slots,
                THINKING_TIME,
                context.net().network(),
                context.log()::write);
    }

    /** A player may change their orders until the turn is decided. */
    void onMove(int slot, Move move) {
        if (move.turn() == battle.turn()) {
            given.put(slot, move.orders());
            wait.arrived(slot);
        }
    }

    /** No orders can arrive while the coordinator's own link is down, so that time does not count. */
    void onLink(boolean up) {
        if (up) {
            wait.resume();
        } else {
            wait.pause();
        }
    }

    /** Gives the turn once, when the wait is over. The AI drives every tank that has no orders by then. */
    Optional<Turn> decide() {
        if (decided || wait.check() == PlayerWait.Status.WAITING) {
            return Optional.empty();
        }
        decided = true;
        List<Orders> orders = IntStream.range(0, battle.tanks().size())
                .mapToObj(slot -> given.computeIfAbsent(slot, missing -> Bot.orders(battle, missing)))
                .toList();
        return Optional.of(
                new Turn(battle.turn(), Rules.play(battle, orders).battle().checksum(), orders));
    }
}
