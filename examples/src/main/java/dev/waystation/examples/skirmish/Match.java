package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Dropout;
import dev.waystation.examples.skirmish.Message.Goodbye;
import dev.waystation.examples.skirmish.Message.Move;
import dev.waystation.examples.skirmish.Message.Recap;
import dev.waystation.examples.skirmish.Message.Start;
import dev.waystation.examples.skirmish.Message.Turn;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Bot;
import dev.waystation.examples.skirmish.rules.Orders;
import dev.waystation.examples.skirmish.rules.Outcome;
import dev.waystation.examples.skirmish.rules.Rules;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.game.HostRecovery;
import dev.waystation.router.client.game.PlayerSlots;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A game in play. Players send their orders to the coordinator, which broadcasts each turn as one message. The router
 * delivers that to everyone or to nobody, so whenever the coordinator is lost, all the others are at the same turn.
 */
final class Match extends SessionStage {

    private final PlayerSlots slots;
    private final HostRecovery recovery;
    private final int ownSlot;
    private final boolean rejoined;
    private final int firstTurn;
    private Battle battle;
    private int coordinatorSlot;
    private @Nullable Referee referee;
    private @Nullable Orders ownOrders;
    private long turnBeganAt;
    private boolean savesFail;

    /** The members are those of the moment that the seating describes. */
    Match(
            Context context,
            Session<Message> session,
            Outgoing outgoing,
            Seating seating,
            int coordinator,
            List<Member> members,
            boolean rejoined) {
        super(context, session, outgoing);
        this.battle = seating.battle();
        this.slots = seating.toSlots(members);
        this.rejoined = rejoined;
        this.firstTurn = battle.turn();
        this.ownSlot = slots.slotOf(session.self().id()).orElseThrow();
        this.coordinatorSlot = slots.slotOf(coordinator).orElseThrow();
        this.recovery = new HostRecovery(slots, coordinator, session.self().id(), members);
        context.log().watch(session, slots, Message.TYPES::idOf, this::syncState);
        if (!context.plan().autopilot() && !rejoined) {
            Skirmish.HOW_TO_PLAY.lines().forEach(context::say);
        }
        beginTurn(Outcome.quiet(battle));
    }

    @Override
    void act() {
        long elapsed = context.now() - turnBeganAt;
        if (battle.isOver()) {
            leave();
            return;
        }
        if (context.plan().autopilot()
                && ownOrders == null
                && elapsed >= context.plan().pace().toNanos()) {
            give(Bot.orders(battle, ownSlot));
        }
        recovery.announceDropouts(slot -> {
            outgoing.toAll(new Dropout(slot));
            return true;
        });
        if (referee != null) {
            referee.decide().ifPresent(outgoing::toAll);
        }
    }

    @Override
    void onCommand(String line) {
        if (battle.isOver()) {
            context.say("The game is over.");
            return;
        }
        Orders orders = Orders.parse(line).orElse(null);
        if (orders == null) {
            context.say("Give orders such as ddw, dd g5 or hold. Or type say TEXT, help or quit.");
            return;
        }
        Optional<String> objection = Rules.objection(battle, ownSlot, orders);
        if (objection.isPresent()) {
            context.say(objection.get());
            return;
        }
        give(orders);
        context.say("You head for "
                + orders.destination(battle.tanks().get(ownSlot).at())
                + (orders.target() == null ? "" : " and aim at " + orders.target()) + ". Waiting for the others...");
    }

    private void give(Orders orders) {
        ownOrders = orders;
        slots.networkIdOf(coordinatorSlot).ifPresent(id -> outgoing.to(id, new Move(battle.turn(), orders)));
    }

    @Override
    void onGameMessage(Member from, Message message) {
        int slot = slots.slotOf(from.id()).orElse(-1);
        if (slot < 0 || battle.isOver()) {
            return;
        }
        if (message instanceof Move move && referee != null) {
            referee.onMove(slot, move);
        } else if (message instanceof Goodbye) {
            onAnnounced(slot, " has left the game.");
        } else if (message instanceof Dropout dropout && recovery.isCoordinator(from.id())) {
            onAnnounced(dropout.slot(), " has dropped out.");
        } else if (message instanceof Turn turn && recovery.isCoordinator(from.id())) {
            onTurn(turn);
        }
    }

    @Override
    void onDeparture(Member member) {
        recovery.onMemberLeft(member.id());
        followCoordinator();
    }

    /** A coordinator that was started again has forgotten this turn's orders. */
    @Override
    void onRestart(Member member) {
        if (recovery.sendsSnapshotTo(member, session.members()) && !outgoing.isCongested()) {
            Map<Integer, Integer> seats = recovery.seats();
            List<Integer> ids = IntStream.range(0, battle.tanks().size())
                    .mapToObj(slot -> seats.getOrDefault(slot, Start.AI))
                    .toList();
            Transfer.piecesOf(battle).forEach(piece -> outgoing.to(member.id(), piece));
            outgoing.to(
                    member.id(),
                    new Recap(new Start(ids), ids.get(recovery.coordinator().orElseThrow())));
        }
        if (recovery.isCoordinator(member.id()) && ownOrders != null) {
            give(ownOrders);
        }
    }

    @Override
    void onLink(boolean up) {
        if (referee != null) {
            referee.onLink(up);
        }
    }

    private void onAnnounced(int slot, String what) {
        if (slot < battle.tanks().size()) {
            recovery.onAnnounced(slot);
            context.say(name(slot) + what + " The AI takes over.");
            followCoordinator();
        }
    }

    /** The orders of this turn went with the old coordinator, so everyone gives theirs again. */
    private void followCoordinator() {
        int slot = recovery.coordinator().orElse(coordinatorSlot);
        if (slot == coordinatorSlot || battle.isOver()) {
            return;
        }
        coordinatorSlot = slot;
        context.say(name(slot) + " runs the game now.");
        appointReferee();
        if (ownOrders != null) {
            give(ownOrders);
        }
    }

    private void appointReferee() {
        referee = coordinatorSlot == ownSlot ? new Referee(context, battle, slots) : null;
    }

    private void onTurn(Turn turn) {
        Outcome outcome = Rules.play(battle, turn.orders());
        if (turn.turn() != battle.turn() || turn.checksum() != outcome.battle().checksum()) {
            context.say("This game no longer agrees with " + name(coordinatorSlot) + "'s. Your save has turn "
                    + battle.turn() + ".");
            leave();
            return;
        }
        // Orders from before a crash still count.
        if (ownOrders == null && (!rejoined || battle.turn() != firstTurn)) {
            context.say("Time ran out, so the AI drove for you.");
        }
        beginTurn(outcome);
    }

    private void beginTurn(Outcome outcome) {
        battle = outcome.battle();
        ownOrders = null;
        turnBeganAt = context.now();
        appointReferee();
        save();
        context.view().show(outcome, ownSlot, slots.occupied());
    }

    private void save() {
        try {
            context.saves().keep(battle);
            savesFail = false;
        } catch (IOException e) {
            if (!savesFail) {
                context.say("Cannot save, but the game goes on: " + e);
            }
            savesFail = true;
        }
    }

    @Override
    void onCutOff(Reason reason) {
        super.onCutOff(reason);
        context.say("The game is saved at turn " + battle.turn()
                + ". To go on, one player resumes it and the others join.");
    }

    /** If the goodbye meets a full queue, the others see a dropout instead. */
    @Override
    void leave() {
        if (!battle.isOver()) {
            session.broadcast(new Goodbye());
        }
        super.leave();
    }

    @Override
    boolean isFinished() {
        return battle.isOver();
    }

    private String syncState() {
        return String.format(Locale.ROOT, "turn %s, state %08x", battle.turn(), battle.checksum());
    }

    private String name(int slot) {
        return battle.tanks().get(slot).name();
    }
}
