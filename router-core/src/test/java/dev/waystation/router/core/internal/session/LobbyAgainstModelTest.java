package dev.waystation.router.core.internal.session;

import static dev.waystation.router.core.internal.fixture.TestCore.BUILD;
import static dev.waystation.router.core.internal.fixture.TestCore.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.session.LobbyModel.Guest;
import dev.waystation.router.core.internal.session.LobbyModel.Room;
import dev.waystation.router.core.internal.session.LobbyModel.Wish;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Clients with and without the lobby make random requests, and every one must hear just what the model says. */
class LobbyAgainstModelTest {
    private static final int PLAYERS = 8;
    private static final int STOCK_PLAYERS = 2;
    private static final PropertySet NEW = property("new");

    private final LobbyModel model = new LobbyModel();
    private final TestCore bench =
            new TestCore(Limits.defaults().with(Limit.CONTROL_RATE, 1_000_000).with(Limit.WRONG_GUESSES, 1_000_000));
    private final Map<Guest, TestClient> peers = new LinkedHashMap<>();
    private final Map<Integer, InviteCode> codes = new HashMap<>();
    private final List<String> answers = new ArrayList<>();

    /** Perhaps ended since. */
    private Room recent;

    @Property(tries = 20, seed = "20261225", shrinking = ShrinkingMode.OFF)
    void everyClientHearsWhatTheModelSays(@ForAll long seed) {
        new LobbyAgainstModelTest().play(new Random(seed));
    }

    private void play(Random random) {
        for (int i = 0; i < PLAYERS; i++) {
            int address = i % 6;
            TestClient peer =
                    bench.connectFrom("10.0.0." + address).hello("Ada", i < STOCK_PLAYERS ? 0 : Feature.LOBBY.mask());
            Guest guest = new Guest(peer.id, address);
            guest.stockClient = i < STOCK_PLAYERS;
            peers.put(guest, peer);
        }
        List<Guest> guests = List.copyOf(peers.keySet());
        for (int round = 0; round < 400; round++) {
            int index = random.nextInt(PLAYERS);
            Guest actor = guests.get(index);
            if (!model.rooms.isEmpty() && (recent == null || random.nextBoolean())) {
                recent = model.rooms.get(random.nextInt(model.rooms.size()));
            }
            List<Guest> targets = actor.room == null || random.nextInt(4) == 0 ? guests : actor.room.members;
            Guest target = targets.get(random.nextInt(targets.size()));
            answers.clear();
            if (index < STOCK_PLAYERS || random.nextInt(4) == 0) {
                stockStep(actor, target, random);
            } else {
                lobbyStep(actor, target, random);
            }
            for (Guest guest : guests) {
                assertThat(guest.equals(actor) ? answers : heard(guest)).isEqualTo(guest.due);
                guest.due.clear();
            }
        }
    }

    private void stockStep(Guest guest, Guest target, Random random) {
        int choice = random.nextInt(7);
        if (choice < 2 && recent != null) {
            send(guest, new ClientMessage.Join(recent.id, BUILD));
            model.stockJoin(guest, recent);
        } else if (choice == 2) {
            send(guest, new ClientMessage.ListSessions());
            model.list(guest, "", true);
        } else if (choice == 3) {
            boolean locked = random.nextInt(3) == 0;
            send(guest, new ClientMessage.SetOpen(0, !locked));
            model.setLocked(guest, locked);
        } else if (choice == 4) {
            send(guest, new ClientMessage.Remove(target.id, text("")));
            model.expel(guest, target, false);
        } else {
            send(guest, new ClientMessage.Leave());
            model.leave(guest);
        }
    }

    private void lobbyStep(Guest guest, Guest target, Random random) {
        String word = List.of("", "a", "b").get(random.nextInt(3));
        String password = random.nextInt(3) == 0 ? List.of("x", "y").get(random.nextInt(2)) : "";
        boolean flag = random.nextBoolean();
        Wish wish = new Wish(1 + random.nextInt(5), random.nextInt(4) == 0, random.nextBoolean(), password, word);
        SecretBytes secret = SecretBytes.of(password.getBytes(UTF_8));
        SessionConfig terms = new SessionConfig(
                text("Den"), BUILD, wish.seats(), wish.unlisted(), wish.passes(), 0, secret, property(word));
        switch (recent == null ? 0 : random.nextInt(12)) {
            case 0 -> model.create(guest, wish, send(guest, new LobbyRequest.Create(terms, NEW, null)));
            case 1 -> model.quickMatch(guest, wish, flag, send(guest, new LobbyRequest.QuickMatch(terms, NEW, flag)));
            case 2 -> {
                send(guest, new LobbyRequest.Find(BUILD, property(word), PLAYERS, SecretBytes.EMPTY));
                model.list(guest, word, false);
            }
            case 3 -> {
                send(guest, new LobbyRequest.SetSessionProperties(property(word)));
                model.setMap(guest, word);
            }
            case 4 -> {
                send(guest, new LobbyRequest.SetMemberProperties(property(word)));
                model.setMood(guest, word);
            }
            case 5 -> {
                send(guest, new LobbyRequest.HandOver(target.id));
                model.handOver(guest, target);
            }
            case 6 -> {
                send(guest, new LobbyRequest.Ban(target.id, text("")));
                model.expel(guest, target, true);
            }
            default -> {
                send(guest, new LobbyRequest.Enter(recent.id, flag ? codes.get(recent.id) : null, BUILD, secret, NEW));
                model.enter(guest, recent, flag, password);
            }
        }
    }

    /** Returns the id of the session in which that seated the sender, if it did. */
    private int send(Guest guest, ClientMessage request) {
        peers.get(guest).send(request);
        int session = 0;
        for (TestClient.Received frame : peers.get(guest).take()) {
            answers.add(describe(frame));
            if (frame.message() instanceof LobbyMessage.Seated seated) {
                session = seated.session().info().id();
                codes.put(session, seated.code());
            }
        }
        return session;
    }

    private List<String> heard(Guest guest) {
        return peers.get(guest).take().stream()
                .map(LobbyAgainstModelTest::describe)
                .toList();
    }

    private static PropertySet property(String value) {
        return PropertySet.of(Map.of("key", value));
    }

    private static String valueIn(PropertySet properties) {
        return properties.toMap().getOrDefault("key", "");
    }

    private static String describe(TestClient.Received frame) {
        RouterMessage message = frame.message();
        if (message instanceof LobbyMessage.Seated seated) {
            return "seated " + seated.session().info().id() + " "
                    + valueIn(seated.session().properties()) + " "
                    + seated.members().stream()
                            .map(LobbyAgainstModelTest::describe)
                            .toList();
        } else if (message instanceof LobbyMessage.Page page) {
            return "list "
                    + page.sessions().stream()
                            .map(session -> session.info().id())
                            .toList();
        } else if (message instanceof LobbyMessage.Arrived arrived) {
            return "arrived " + describe(arrived.member());
        } else if (message instanceof LobbyMessage.Departed departed) {
            return "departed " + departed.member() + " " + departed.cause() + " " + departed.heir();
        } else if (message instanceof LobbyMessage.SessionProperties changed) {
            return "map " + valueIn(changed.properties());
        } else if (message instanceof LobbyMessage.MemberProperties changed) {
            return "mood " + changed.member() + " " + valueIn(changed.properties());
        } else if (message instanceof LobbyMessage.OwnerChanged changed) {
            return "owner " + changed.owner();
        } else if (message instanceof LobbyMessage.Unseated unseated) {
            return "unseated " + unseated.cause();
        } else if (message instanceof RouterMessage.SessionList list) {
            return "list " + list.sessions().stream().map(SessionInfo::id).toList();
        } else if (message instanceof RouterMessage.MemberList list) {
            return "members "
                    + list.members().stream()
                            .map(MemberState::stock)
                            .map(LobbyAgainstModelTest::describe)
                            .toList();
        }
        return switch (frame.kind) {
            case OK -> "ok";
            case ERROR -> "error " + ((RouterMessage.Failure) message).code();
            case JOINED_SESSION -> "stock seated " + frame.header.session();
            case MEMBER_JOINED -> "stock joined " + frame.header.sender();
            case MEMBER_LEFT -> "stock left " + frame.header.sender();
            case LEFT_SESSION -> "out";
            default -> "unexpected " + frame.kind;
        };
    }

    private static String describe(MemberState member) {
        return member.info().id() + (member.info().owner() ? "*" : "") + valueIn(member.properties());
    }
}
