package dev.waystation.router.core.internal.session;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Section by section, what the protocol says a router answers, in the plainest terms. It shares no code with the core. */
final class SessionModel {
    static final class Room {
        final int id;
        final String build;
        final int seats;
        final List<Integer> members = new ArrayList<>();
        int owner;
        boolean locked;

        Room(int id, String build, int seats, int owner) {
            this.id = id;
            this.build = build;
            this.seats = seats;
            this.owner = owner;
            members.add(owner);
        }

        boolean open() {
            return !locked && members.size() < seats;
        }

        String info() {
            return id + " " + members.size() + "/" + seats + " " + open();
        }

        String memberList() {
            return "members "
                    + members.stream()
                            .map(member -> member + (member == owner ? "*" : ""))
                            .toList();
        }
    }

    final Map<Integer, Room> rooms = new LinkedHashMap<>();
    private final Map<Integer, List<String>> due = new LinkedHashMap<>();

    List<String> takeDue(int player) {
        List<String> lines = due.remove(player);
        return lines == null ? List.of() : lines;
    }

    /** {@code id} is the one that the router chose, which the protocol leaves free. */
    void register(int player, int id, String build, int seats) {
        if (refuse(player, roomOf(player) != null, 4)
                || refuse(player, seats == 0, 1)
                || refuse(player, build.isEmpty(), 10)) {
            return;
        }
        Room room = new Room(id, build, seats, player);
        rooms.put(id, room);
        tell(player, "registered " + room.info());
        tell(player, room.memberList());
    }

    void list(int player, IntPredicate isStock) {
        tell(
                player,
                "list "
                        + rooms.values().stream()
                                .filter(Room::open)
                                .sorted(Comparator.comparing(room -> isStock.test(player) && !isStock.test(room.owner)))
                                .map(Room::info)
                                .toList());
    }

    void join(int player, int id, String build) {
        Room room = rooms.get(id);
        if (refuse(player, roomOf(player) != null, 4)
                || refuse(player, room == null, 6)
                || refuse(player, !room.build.equals(build), 10)
                || refuse(player, room.locked, 11)
                || refuse(player, room.members.size() >= room.seats, 7)) {
            return;
        }
        room.members.forEach(member -> tell(member, "arrived " + player));
        room.members.add(player);
        tell(player, "joined " + room.info());
        tell(player, room.memberList());
    }

    void leave(int player) {
        if (!refuse(player, roomOf(player) == null, 5)) {
            tell(player, "out: left session");
            depart(player);
        }
    }

    void setOpen(int player, int id, boolean open) {
        Room room = ownedRoom(player, id);
        if (room != null) {
            room.locked = !open;
            tell(player, room.open() ? "ok: session open" : "ok: session closed");
        }
    }

    void unregister(int player, int id) {
        Room room = ownedRoom(player, id);
        if (room != null) {
            rooms.remove(room.id);
            room.members.forEach(member -> tell(member, member == player ? "ok: session unregistered" : "ended"));
        }
    }

    void remove(int player, int target, String reason) {
        Room room = roomOf(player);
        if (refuse(player, room == null, 5)
                || refuse(player, room.owner != player || target == player, 8)
                || refuse(player, !room.members.contains(target), 9)) {
            return;
        }
        tell(player, "ok: member removed");
        tell(target, "out: " + (reason.isEmpty() ? "removed from session" : reason));
        depart(target);
    }

    void sendTo(int player, int target, String data) {
        Room room = roomOf(player);
        if (!refuse(player, room == null, 5) && !refuse(player, !room.members.contains(target), 9)) {
            tell(target, "data " + room.id + " " + player + ">" + target + " " + data);
        }
    }

    void broadcast(int player, boolean includeSender, String data) {
        Room room = roomOf(player);
        if (!refuse(player, room == null, 5)) {
            room.members.stream()
                    .filter(member -> includeSender || member != player)
                    .forEach(member -> sendTo(player, member, data));
        }
    }

    void depart(int player) {
        Room room = roomOf(player);
        if (room != null) {
            room.members.remove((Integer) player);
            room.members.forEach(member -> tell(member, "departed " + player));
            if (room.owner == player) {
                room.owner = -1;
                room.locked = true;
            }
            if (room.members.isEmpty()) {
                rooms.remove(room.id);
            }
        }
    }

    private Room ownedRoom(int player, int id) {
        Room room = id == 0 ? roomOf(player) : rooms.get(id);
        return refuse(player, room == null, 6) || refuse(player, room.owner != player, 8) ? null : room;
    }

    private Room roomOf(int player) {
        return rooms.values().stream()
                .filter(room -> room.members.contains(player))
                .findAny()
                .orElse(null);
    }

    private boolean refuse(int player, boolean condition, int code) {
        if (condition) {
            tell(player, "error " + code);
        }
        return condition;
    }

    private void tell(int player, String line) {
        due.computeIfAbsent(player, unused -> new ArrayList<>()).add(line);
    }
}
