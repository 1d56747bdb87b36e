package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One of every message of the lobby and of a fleet. */
record LobbySamples(Samples base) {
    List<Object> messages() {
        Random random = base.random;
        return List.of(
                new LobbyRequest.Create(
                        terms(), properties(), random.nextBoolean() ? new CodeClaim(noise(32), noise(64)) : null),
                new LobbyRequest.Enter(
                        random.nextInt(),
                        random.nextBoolean() ? code() : null,
                        base.string(63),
                        upTo(255),
                        properties()),
                new LobbyRequest.QuickMatch(terms(), properties(), random.nextBoolean()),
                new LobbyRequest.Find(base.string(63), properties(), base.upTo(0xFFFF), upTo(255)),
                new LobbyRequest.AskNonce(),
                new LobbyRequest.SetSessionProperties(properties()),
                new LobbyRequest.SetMemberProperties(properties()),
                new LobbyRequest.Ban(random.nextInt(), base.string(1024)),
                new LobbyRequest.HandOver(random.nextInt()),
                new LobbyMessage.Seated(listing(), code(), u32(), base.several(this::member)),
                new LobbyMessage.Page(base.several(this::listing), upTo(255)),
                new LobbyMessage.Nonce(noise(32)),
                new LobbyMessage.Arrived(member()),
                new LobbyMessage.Departed(base.id(), any(LeaveCause.values()), base.id()),
                new LobbyMessage.SessionProperties(properties()),
                new LobbyMessage.MemberProperties(base.id(), properties()),
                new LobbyMessage.OwnerChanged(base.id()),
                new LobbyMessage.PresenceChanged(base.id(), any(Presence.values())),
                new LobbyMessage.Unseated(any(LobbyMessage.Unseated.Cause.values()), base.string(1024)),
                new LinkMessage.PublicAddresses(addresses()),
                new FleetMessage.Home(addresses()),
                new FleetMessage.Redirect(addresses(), random.nextBoolean(), random.nextBoolean()),
                new FleetMessage.Page(base.several(() -> new FleetMessage.Located(listing(), addresses())), upTo(255)));
    }

    FleetMessage.Addresses addresses() {
        return new FleetMessage.Addresses(List.of(base.string(255), base.string(255)));
    }

    Listing listing() {
        return new Listing(base.session(), base.random.nextBoolean(), properties());
    }

    private SessionConfig terms() {
        return new SessionConfig(
                base.string(127),
                base.string(63),
                base.upTo(0xFFFF),
                base.random.nextBoolean(),
                base.random.nextBoolean(),
                u32(),
                upTo(255),
                properties());
    }

    private MemberState member() {
        return new MemberState(base.member(), base.random.nextBoolean(), properties());
    }

    private PropertySet properties() {
        Map<String, String> properties = new HashMap<>();
        for (int count = base.upTo(16); count > 0; count--) {
            properties.put("k" + base.upTo(99), "é".repeat(base.upTo(30)));
        }
        return PropertySet.of(properties);
    }

    InviteCode code() {
        return base.random.nextBoolean() ? InviteCode.drawn(base.random.nextLong()) : InviteCode.lasting(noise(32));
    }

    private long u32() {
        return Integer.toUnsignedLong(base.random.nextInt());
    }

    private <T> T any(T[] values) {
        return values[base.random.nextInt(values.length)];
    }

    private SecretBytes upTo(int maxBytes) {
        return noise(base.upTo(maxBytes));
    }

    SecretBytes noise(int size) {
        byte[] bytes = new byte[size];
        base.random.nextBytes(bytes);
        return SecretBytes.of(bytes);
    }
}
