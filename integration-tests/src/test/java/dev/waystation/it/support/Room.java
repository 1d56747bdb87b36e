package dev.waystation.it.support;

import dev.waystation.it.support.Frame.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Stock clients in one session, with seats to spare so that it is listed. The first member is its owner. */
public record Room(int session, List<StockClient> members) implements Closeable {
    /** Nobody has anything left to read when this returns. */
    public static Room of(int size, int port) throws IOException {
        StockClient owner = StockClient.greeted(port);
        Room room = new Room(owner.host(size + 2), new ArrayList<>(List.of(owner)));
        while (room.members.size() < size) {
            room.admit(StockClient.greeted(port));
        }
        return room;
    }

    public void admit(StockClient newcomer) throws IOException {
        newcomer.join(session);
        for (StockClient member : members) {
            member.receive().expect(Kind.MEMBER_JOINED);
        }
        members.add(newcomer);
    }

    public StockClient member(int index) {
        return members.get(index);
    }

    public List<StockClient> allBut(StockClient... excluded) {
        List<StockClient> rest = new ArrayList<>(members);
        rest.removeAll(List.of(excluded));
        return rest;
    }

    @Override
    public void close() throws IOException {
        for (StockClient member : members) {
            member.close();
        }
    }
}
