package org.example.player;

import static dev.waystation.router.client.codec.Codecs.INT;
import static dev.waystation.router.client.codec.Codecs.STRING;
import static dev.waystation.router.client.codec.Codecs.record;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;

/** One player's side of Nim. Players take turns to take one to three matches, and whoever takes the last wins. */
public final class Nim implements SessionListener<Nim.Take> {
    /** The picture is there to make a move large enough to be compressed. */
    public record Take(int matches, String picture) {}

    private final Session<Take> session;
    private int matches = 10;
    private String winner = "";

    private Nim(Session<Take> session) {
        this.session = session;
    }

    public static Multiplayer<Take> as(String player) {
        Codec<Take> codec = record(Take::new, INT, Take::matches, STRING, Take::picture);
        return Multiplayer.game("nim/1").player(player).messages(codec).build();
    }

    /** Plays both sides in one loop, and prints who won as each of them saw it. */
    public static void play(Session<Take> first, Session<Take> second) throws InterruptedException {
        Nim one = new Nim(first);
        Nim other = new Nim(second);
        one.move();
        while (one.winner.isEmpty() || other.winner.isEmpty()) {
            first.poll(one);
            second.poll(other);
            Thread.sleep(16);
        }
        System.out.println(one.winner + " wins, and the other side says " + other.winner);
    }

    @Override
    public void onMessage(Member from, Take take) {
        matches -= take.matches();
        if (matches == 0) {
            winner = from.name();
        } else if (from.id() != session.self().id()) {
            move();
        }
    }

    @Override
    public void onClosed(Reason reason) {
        throw new IllegalStateException(reason.message());
    }

    private void move() {
        Take take = new Take(Math.max(1, matches % 4), "|".repeat(5000));
        if (!session.broadcastIncludingSelf(take).accepted()) {
            throw new IllegalStateException("The move was not sent");
        }
    }
}
