package dev.waystation.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.Payloads;
import dev.waystation.it.support.Room;
import dev.waystation.it.support.StockClient;
import java.io.IOException;
import java.util.SplittableRandom;

/** Short games of two to eight players, who check every message and then go, each in one of the ways that players do. */
final class Games {
    private enum Exit {
        LEAVE,
        REMOVAL,
        CLOSE,
        RESET,
        HALF_A_FRAME,
        BROKEN_FRAME
    }

    private static final int[] MESSAGE_SIZES = {8, 8, 40, 40, 300, 4000, 30_000};
    private static final int MESSAGES_PER_GAME = 6;
    private static final int SNAPSHOT_BYTES = 200_000;

    private final int port;
    private final SplittableRandom random;
    private long games;
    private long connections;
    private long deliveries;

    Games(int port, long seed) {
        this.port = port;
        this.random = new SplittableRandom(seed);
    }

    void playOne() throws IOException {
        try (Room room = Room.of(random.nextInt(2, 9), port)) {
            games++;
            connections += room.members().size();
            exchange(room, room.member(0), Payloads.snapshot(games, SNAPSHOT_BYTES));
            for (int i = 0; i < MESSAGES_PER_GAME; i++) {
                int size = MESSAGE_SIZES[random.nextInt(MESSAGE_SIZES.length)];
                exchange(room, anyMember(room), Payloads.noise(random.nextLong(), size));
            }
            StockClient owner = room.member(0);
            while (!room.members().isEmpty()) {
                depart(room, anyMember(room), owner);
            }
        }
    }

    @Override
    public String toString() {
        return "%d games, %d connections, %d deliveries".formatted(games, connections, deliveries);
    }

    private StockClient anyMember(Room room) {
        return room.member(random.nextInt(room.members().size()));
    }

    private void exchange(Room room, StockClient sender, byte[] message) throws IOException {
        sender.broadcast(message);
        for (StockClient recipient : room.allBut(sender)) {
            recipient.receive().expectData(sender, message);
            deliveries++;
        }
    }

    private void depart(Room room, StockClient leaver, StockClient owner) throws IOException {
        room.members().remove(leaver);
        try (leaver) {
            switch (Exit.values()[random.nextInt(Exit.values().length)]) {
                case LEAVE -> leaver.leave();
                case REMOVAL -> {
                    if (room.members().contains(owner)) {
                        owner.remove(leaver);
                        leaver.receive().expect(Kind.LEFT_SESSION);
                    }
                }
                case CLOSE -> leaver.close();
                case RESET -> leaver.reset();
                case HALF_A_FRAME -> {
                    leaver.announceBroadcast(SNAPSHOT_BYTES);
                    leaver.write(new byte[SNAPSHOT_BYTES / 2]);
                }
                case BROKEN_FRAME -> {
                    leaver.write(new byte[StockClient.HEADER_BYTES]);
                    leaver.receive().expect(Kind.ERROR);
                }
            }
        }
        for (StockClient member : room.members()) {
            assertThat(member.receive().expect(Kind.MEMBER_LEFT).sender()).isEqualTo(leaver.id());
        }
    }
}
