package dev.waystation.examples.arena.rules;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one player knows in one frame, and the rules for gems. The claims are by gem, and may be from earlier matches. */
public record World(double now, Match match, List<Pilot> pilots, Map<String, Claim> claims) {
    public static final int MIN_PLAYERS = 2;
    public static final int MAX_PLAYERS = 8;

    private static final double PICKUP_REACH = Ship.RADIUS + 14;
    private static final double THEFT_REACH = 2 * Ship.RADIUS + 10;
    private static final int MAX_GEM_POINTS = 5;

    /** Without this, two ships that dash at each other would pass a load back and forth. */
    private static final double SAFE_SECONDS = 0.6;

    public boolean canStart() {
        List<Pilot> present = pilots.stream().filter(pilot -> !pilot.away()).toList();
        return match.isOver(now)
                && present.size() >= MIN_PLAYERS
                && present.stream().allMatch(Pilot::ready);
    }

    public List<Pilot> rivalsOf(int player) {
        return pilots.stream().filter(pilot -> pilot.id() != player).toList();
    }

    public List<Match.Gem> looseGems() {
        return match.gems(now).stream()
                .filter(gem ->
                        !claims.containsKey(gem.id()) || claims.get(gem.id()).match() != match.number())
                .toList();
    }

    /** The gems that a player carries. */
    public List<String> load(int player) {
        return claims.entrySet().stream()
                .filter(gem -> holds(player, gem.getValue()) && gem.getValue().points() == 0 && !match.isOver(now))
                .map(Map.Entry::getKey)
                .toList();
    }

    public int score(int player) {
        return claims.values().stream()
                .filter(claim -> holds(player, claim))
                .mapToInt(Claim::points)
                .sum();
    }

    /** The pilots, with the highest score first. */
    public List<Pilot> ranking() {
        return pilots.stream()
                .sorted(Comparator.comparingInt(pilot -> -score(pilot.id())))
                .toList();
    }

    /** What a player's ship picks up, steals and delivers where it is now. Another player may get there first. */
    public Map<String, Claim> claimsBy(int player, Ship ship) {
        Map<String, Claim> made = new HashMap<>();
        Claim carried = new Claim(match.number(), player, 0, now);
        for (Match.Gem gem : looseGems()) {
            if (gem.at().distance(ship.at()) < PICKUP_REACH) {
                made.put(gem.id(), carried);
            }
        }
        for (Pilot rival : rivalsOf(player)) {
            if (ship.isDashing() && rival.ship().at().distance(ship.at()) < THEFT_REACH) {
                load(rival.id()).stream()
                        .filter(gem -> now - claims.getOrDefault(gem, carried).since() > SAFE_SECONDS)
                        .forEach(gem -> made.put(gem, carried));
            }
        }
        if (match.goal(now).distance(ship.at()) < Field.GOAL_RADIUS) {
            int place = 0;
            for (String gem : load(player)) {
                int points = Math.min(++place, MAX_GEM_POINTS) * (match.paysDouble(now) ? 2 : 1);
                made.put(gem, new Claim(match.number(), player, points, now));
            }
        }
        return made;
    }

    private boolean holds(int player, Claim claim) {
        return claim.match() == match.number() && claim.holder() == player;
    }
}
