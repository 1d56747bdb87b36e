package dev.waystation.it.containers;

import dev.waystation.it.support.Frame;
import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.Payloads;
import dev.waystation.it.support.Room;
import dev.waystation.it.support.StockClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Fills the router on this machine in one way until it refuses more, prints {@code held N}, and keeps the connections. All
 * the while a pair of players who came first can still exchange a message.
 */
final class Crowd {
    enum Load {
        /** Clients that keep no history, as ours, in sessions of eight. */
        CONNECTIONS,
        /** Stock clients that have each sent over 64 KiB. */
        HISTORIES,
        /** Players who do not read, each sent 16 MiB. */
        BACKLOGS,
        /** All at once: half the memory in histories, every connection taken, and backlogs in what is left. */
        EVERYTHING
    }

    private static final int PORT = 47800;
    private static final int NO_LINKED_BLOCKS = 1 << 31;
    private static final int SEATS = 8;

    /** Bounds each loop, should the router never refuse. */
    private static final int MOST_CLIENTS = 18_000;

    private static final int STALLED_ROOMS = 32;

    private final List<StockClient> clients = new ArrayList<>();

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Crowd crowd = new Crowd();
        try (Room bystanders = Room.of(2, PORT)) {
            int held = crowd.fill(Load.valueOf(arguments[0]));
            byte[] move = Payloads.noise(0, 100);
            bystanders.member(0).broadcast(move);
            bystanders.member(1).receive().expectData(bystanders.member(0), move);
            System.out.println("held " + held);
            new CountDownLatch(1).await();
        } finally {
            for (StockClient client : crowd.clients) {
                client.close();
            }
        }
    }

    /** Returns how many connections the router holds, the bystanders included; for backlogs, how many of those. */
    private int fill(Load load) throws IOException {
        return switch (load) {
            case CONNECTIONS -> 2 + admit(NO_LINKED_BLOCKS, 0);
            case HISTORIES -> 2 + admit(0, 70_000);
            case BACKLOGS -> stall(stalledRooms());
            case EVERYTHING -> {
                List<Room> rooms = stalledRooms();
                int others = admit(0, 70_000) + admit(NO_LINKED_BLOCKS, 0);
                int kept = stall(rooms);
                yield 2 + others + rooms.size() + kept;
            }
        };
    }

    private int admit(int features, int firstMessageBytes) throws IOException {
        byte[] message = new byte[firstMessageBytes];
        int session = 0;
        for (int admitted = 0; clients.size() < MOST_CLIENTS; admitted++) {
            StockClient client = new StockClient(PORT);
            if (client.hello(features).kind() != Kind.WELCOME) {
                client.close();
                return admitted;
            }
            clients.add(client);
            if (admitted % SEATS == 0) {
                session = client.host(SEATS);
            } else {
                client.join(session);
            }
            if (message.length > 0) {
                client.send(client, message);
                client.receive().expectData(client, message);
            }
        }
        throw new AssertionError("the router took " + MOST_CLIENTS + " clients and refused none");
    }

    private List<Room> stalledRooms() throws IOException {
        List<Room> rooms = new ArrayList<>();
        while (rooms.size() < STALLED_ROOMS) {
            Room room = Room.of(2, PORT);
            clients.addAll(room.members());
            rooms.add(room);
        }
        return rooms;
    }

    /** Sends twice the router's memory, and returns how many of those who do not read it has kept. */
    private static int stall(List<Room> rooms) throws IOException {
        byte[] message = Payloads.noise(0, 1 << 20);
        for (Room room : rooms) {
            for (int i = 0; i < 16; i++) {
                room.member(0).broadcast(message);
            }
        }
        int kept = 0;
        for (Room room : rooms) {
            StockClient sender = room.member(0);
            sender.send(sender, new byte[0]);
            Frame next = sender.receive();
            kept += next.kind() == Kind.MEMBER_LEFT ? 0 : 1;
        }
        return kept;
    }
}
