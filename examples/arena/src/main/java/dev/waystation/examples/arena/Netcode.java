package dev.waystation.examples.arena;

import static dev.waystation.router.client.codec.Codecs.DOUBLE;
import static dev.waystation.router.client.codec.Codecs.DURATION;
import static dev.waystation.router.client.codec.Codecs.FLOAT;
import static dev.waystation.router.client.codec.Codecs.INT;
import static dev.waystation.router.client.codec.Codecs.record;

import dev.waystation.examples.arena.rules.Claim;
import dev.waystation.examples.arena.rules.Match;
import dev.waystation.examples.arena.rules.Pilot;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.examples.arena.rules.Ship;
import dev.waystation.examples.arena.rules.World;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.game.Interpolator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that Arena says to the other players. Every player runs the same code, and none of them is a server. */
final class Netcode {
    record Move(Duration time, Ship ship) {}

    private static final BufferCodec<Point> POINT = record(Point::new, FLOAT, Point::x, FLOAT, Point::y);
    private static final BufferCodec<Ship> SHIP =
            record(Ship::new, POINT, Ship::at, POINT, Ship::velocity, FLOAT, Ship::sinceDash);
    static final BufferCodec<Move> MOVE = record(Move::new, DURATION, Move::time, SHIP, Move::ship);

    private final Session<Move> session;
    private final SharedMap<Match> matches;
    private final SharedMap<Claim> claims;
    private final SharedMap<Integer> readyFor;
    private final Map<Member, Interpolator<Ship>> ships = new HashMap<>();
    private final Map<String, Request<Boolean>> writes = new HashMap<>();

    Netcode(Session<Move> session) {
        this.session = session;
        matches = session.map("matches", record(Match::new, INT, Match::number, DOUBLE, Match::start));
        claims = session.map(
                "claims",
                record(Claim::new, INT, Claim::match, INT, Claim::holder, INT, Claim::points, DOUBLE, Claim::since));
        readyFor = session.map("ready", INT);
    }

    /** The maps are whole from the start, so a late joiner or a spectator needs nothing more than this. */
    World receive(Ship own) {
        Duration now = session.time();
        session.poll((from, move) -> shipOf(from).add(move.time(), move.ship(), now));
        ships.keySet().retainAll(session.members());
        Match match = matches.get("latest").orElse(Match.NONE);
        List<Pilot> pilots = new ArrayList<>();
        for (Member member : session.members()) {
            boolean ready = readyFor.get("player " + member.id()).orElse(0) > match.number();
            Ship ship = member.equals(session.self())
                    ? own
                    : shipOf(member).sample(now).orElse(Ship.spawn(member.id()));
            if (!member.isSpectator()) {
                pilots.add(new Pilot(member.id(), member.name(), ready, member.isAway(), ship));
            }
        }
        return new World(now.toNanos() / 1e9, match, pilots, claims.snapshot());
    }

    /** A newer move replaces an older one wherever that still waits, so a lost packet holds nothing up. */
    void move(double now, Ship ship) {
        session.broadcastLatest(0, new Move(Duration.ofNanos((long) (now * 1e9)), ship));
    }

    void readyFor(int match) {
        readyFor.putOwned("player " + session.self().id(), match, SharedMap.WhenOwnerLeaves.REMOVE);
    }

    void start(Match match) {
        race(matches, "latest", match);
    }

    void claim(String gem, Claim claim) {
        race(claims, gem, claim);
    }

    /** Of all who write over the same version, the router lets one succeed. Each has one attempt under way for a key. */
    private <V> void race(SharedMap<V> map, String key, V value) {
        writes.values().removeIf(Request::isDone);
        long seen = map.entry(key).map(SharedMap.Entry::version).orElse(0L);
        writes.computeIfAbsent(key, unused -> map.compareAndSet(key, seen, value));
    }

    private Interpolator<Ship> shipOf(Member member) {
        return ships.computeIfAbsent(member, unused -> new Interpolator<>(Ship::towards));
    }
}
