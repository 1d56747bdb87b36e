package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Piece;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A battle on its way from one player, in pieces. */
final class Transfer {
    private final ByteArrayOutputStream snapshot = new ByteArrayOutputStream();

    static List<Piece> piecesOf(Battle battle) {
        byte[] bytes = Snapshot.of(battle);
        List<Piece> pieces = new ArrayList<>();
        for (int at = 0; at < bytes.length; at += Piece.MAX_BYTES) {
            pieces.add(new Piece(Arrays.copyOfRange(bytes, at, Math.min(at + Piece.MAX_BYTES, bytes.length))));
        }
        return pieces;
    }

    boolean hasBegun() {
        return snapshot.size() > 0;
    }

    void add(Piece piece) throws IOException {
        if (snapshot.size() + piece.bytes().length > Snapshot.MAX_BYTES) {
            throw new IOException("it is too large");
        }
        snapshot.writeBytes(piece.bytes());
    }

    /** The battle with these drivers, among whom the needed ones must be. */
    Seating finish(List<Integer> networkIds, List<Integer> needed) throws IOException {
        Battle battle = Snapshot.read(snapshot.toByteArray());
        if (networkIds.size() != battle.tanks().size() || !networkIds.containsAll(needed)) {
            throw new IOException("its slots do not fit the players");
        }
        return new Seating(battle, networkIds);
    }
}
