package dev.waystation.router.core.internal.session;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What docs/wire/lobby.md says a router answers, in the plainest terms. It shares no code with the core. */
final class LobbyModel {
    static final class Guest {
        final int id;
        final int address;
        final List<String> due = new ArrayList<>();
        Room room;
        boolean lobby;
        boolean stockClient;
        String mood = "";

        Guest(int id, int address) {
            this.id = id;
            this.address = address;
        }
    }

    /** The map stands for all of a session's properties, as a guest's mood does for its own. */
    record Wish(int seats, boolean unlisted, boolean passes, String password, String map) {}

    static final class Room {
        final int id;
        final Wish wish;
        final List<Guest> members = new ArrayList<>();
        final Set<Integer> banned = new HashSet<>();
        Guest owner;
        boolean locked;
        String map;

        Room(int id, Wish wish) {
            this.id = id;
            this.wish = wish;
            this.map = wish.map();
        }

        boolean listed(String wanted) {
            return !wish.unlisted()
                    && !locked
                    && members.size() < wish.seats()
                    && (wanted.isEmpty() || wanted.equals(map));
        }

        boolean isPublic() {
            return !wish.unlisted() && wish.password().isEmpty();
        }
    }

    final List<Room> rooms = new ArrayList<>();

    /** {@code id} is the one that the router chose, which the protocol leaves free. */
    void create(Guest guest, Wish wish, int id) {
        if (!refuse(guest, guest.room != null, 4)) {
            Room room = new Room(id, wish);
            room.owner = guest;
            rooms.add(room);
            seat(guest, room, true);
        }
    }

    void quickMatch(Guest guest, Wish wish, boolean sameSeats, int id) {
        if (refuse(guest, guest.room != null, 4)
                || refuse(guest, wish.unlisted() || !wish.password().isEmpty(), 1)) {
            return;
        }
        rooms.stream()
                .filter(room -> room.listed(wish.map()) && room.isPublic() && !room.banned.contains(guest.address))
                .filter(room -> !sameSeats || room.wish.seats() == wish.seats())
                .findFirst()
                .ifPresentOrElse(room -> seat(guest, room, true), () -> create(guest, wish, id));
    }

    void enter(Guest guest, Room room, boolean byCode, String password) {
        if (!refuse(guest, guest.room != null, 4)
                && !refuse(guest, !rooms.contains(room) || (room.wish.unlisted() && !byCode), 6)
                && !refuse(guest, room.banned.contains(guest.address), 18)
                && !refuse(
                        guest,
                        !room.wish.password().isEmpty() && !room.wish.password().equals(password),
                        17)) {
            seatIfOpen(guest, room, true);
        }
    }

    void stockJoin(Guest guest, Room room) {
        if (!refuse(guest, guest.room != null, 4)
                && !refuse(guest, !rooms.contains(room) || !room.isPublic(), 6)
                && !refuse(guest, room.banned.contains(guest.address), 8)) {
            seatIfOpen(guest, room, false);
        }
    }

    void list(Guest guest, String wanted, boolean stock) {
        guest.due.add("list "
                + rooms.stream()
                        .filter(room -> room.listed(wanted) && (!stock || room.isPublic()))
                        .sorted(Comparator.comparing(room -> guest.stockClient && !room.owner.stockClient))
                        .map(room -> room.id)
                        .toList());
    }

    void setLocked(Guest guest, boolean locked) {
        if (!refuse(guest, guest.room == null, 6) && owns(guest)) {
            guest.room.locked = locked;
            guest.due.add("ok");
        }
    }

    void setMap(Guest guest, String map) {
        if (owns(guest)) {
            if (!map.equals(guest.room.map)) {
                guest.room.map = map;
                tell(guest.room, "map " + map, null);
            }
            guest.due.add("ok");
        }
    }

    void setMood(Guest guest, String mood) {
        if (!refuse(guest, guest.room == null, 5)) {
            if (!mood.equals(guest.mood)) {
                guest.mood = mood;
                tell(guest.room, "mood " + guest.id + " " + mood, null);
            }
            guest.due.add("ok");
        }
    }

    void handOver(Guest guest, Guest heir) {
        if (owns(guest) && !refuse(guest, !guest.room.members.contains(heir), 9) && !refuse(guest, !heir.lobby, 8)) {
            if (heir.id != guest.id) {
                guest.room.owner = heir;
                tell(guest.room, "owner " + heir.id, null);
            }
            guest.due.add("ok");
        }
    }

    void expel(Guest guest, Guest target, boolean ban) {
        if (!owns(guest)
                || refuse(guest, target.id == guest.id, 8)
                || refuse(guest, !guest.room.members.contains(target), 9)) {
            return;
        }
        guest.due.add("ok");
        if (ban) {
            guest.room.banned.add(target.address);
        }
        if (ban && target.lobby) {
            target.due.add("unseated BANNED");
        }
        depart(target, ban ? "BANNED" : "REMOVED");
    }

    void leave(Guest guest) {
        if (!refuse(guest, guest.room == null, 5)) {
            depart(guest, "LEFT");
        }
    }

    private void depart(Guest guest, String cause) {
        Room room = guest.room;
        guest.due.add("out");
        guest.room = null;
        room.members.remove(guest);
        int heir = 0;
        if (guest.equals(room.owner)) {
            room.owner = room.members.stream()
                    .filter(member -> room.wish.passes() && member.lobby)
                    .findFirst()
                    .orElse(null);
            room.locked |= room.owner == null;
            heir = room.owner == null ? 0 : room.owner.id;
        }
        tell(room, "departed " + guest.id + " " + cause + " " + heir, "stock left " + guest.id);
        if (room.members.isEmpty()) {
            rooms.remove(room);
        }
    }

    private void seatIfOpen(Guest guest, Room room, boolean lobby) {
        if (!refuse(guest, room.locked, 11) && !refuse(guest, room.members.size() >= room.wish.seats(), 7)) {
            seat(guest, room, lobby);
        }
    }

    private void seat(Guest guest, Room room, boolean lobby) {
        guest.room = room;
        guest.lobby = lobby;
        guest.mood = lobby ? "new" : "";
        tell(room, "arrived " + guest.id + guest.mood, "stock joined " + guest.id);
        room.members.add(guest);
        List<String> members = room.members.stream()
                .map(member -> member.id + (member.equals(room.owner) ? "*" : "") + (lobby ? member.mood : ""))
                .toList();
        guest.due.addAll(
                lobby
                        ? List.of("seated " + room.id + " " + room.map + " " + members)
                        : List.of("stock seated " + room.id, "members " + members));
    }

    private static boolean owns(Guest guest) {
        return !refuse(guest, guest.room == null, 5) && !refuse(guest, !guest.equals(guest.room.owner), 8);
    }

    private static void tell(Room room, String lobbyLine, String stockLine) {
        for (Guest member : room.members) {
            Optional.ofNullable(member.lobby ? lobbyLine : stockLine).ifPresent(member.due::add);
        }
    }

    private static boolean refuse(Guest guest, boolean condition, int code) {
        if (condition) {
            guest.due.add("error " + code);
        }
        return condition;
    }
}
