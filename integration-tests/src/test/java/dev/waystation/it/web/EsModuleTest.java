package dev.waystation.it.web;

import static dev.waystation.it.web.JavaPlayer.webSocketOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Project;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What a script can do with waystation.js. */
@Tag("ci")
@Timeout(180)
@ExtendWith(NeedsChromium.class)
class EsModuleTest {
    private static final String BUILD = "test/1";

    /** The longest name that TeaVM gives one of Java's own methods, such as {@code toString}. */
    private static final int MINIFIED_CHARS = 2;

    private static final Path DECLARATIONS =
            Project.ROOT.resolve("router-client-web/src/main/typescript/waystation.d.ts");

    /** What every script may use. */
    private static final String PRELUDE = """
            const { game, parseInvite } = await import("/waystation.js");
            const [router, given] = arguments;
            const player = (name, options) => game("test/1", { player: name, ...options });
            const seated = async (session) => { await session.joined; return session; };
            const next = (session, event) => new Promise((resolve) => session.on(event, (...values) => resolve(values)));
            const failure = async (step) => {
              try { await step(); } catch (error) { return `${error.kind ?? "thrown"}: ${error.message}`; }
            };
            """;

    @AutoClose
    private static Chromium browser;

    @AutoClose
    private final Site site = new Site(Site.EXAMPLES);

    @AutoClose
    private final Router router = Router.onLoopback().webSocketPort(0).start();

    EsModuleTest() throws IOException {}

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = new Chromium();
    }

    @BeforeEach
    void openPage() throws IOException {
        browser.open(site.origin());
    }

    @CanIgnoreReturnValue
    private JsonNode run(String script, Object given) throws IOException {
        return browser.runAsync(PRELUDE + script, webSocketOf(router), given);
    }

    /** The script returns an array, and each element is compared as JSON with single quotes. */
    private List<String> results(String script, Object given) throws IOException {
        List<String> results = new ArrayList<>();
        run(script, given)
                .forEach(value -> results.add(
                        value.isTextual() ? value.asText() : value.toString().replace('"', '\'')));
        return results;
    }

    private JavaPlayer host(SessionOptions options) throws Exception {
        return new JavaPlayer(
                JavaPlayer.named("Ada", BUILD).build().host(RouterAddress.of(router.localAddress()), options));
    }

    @Test
    void tenLinesHostASessionAndShareAMap(@TempDir Path folder) throws Exception {
        String page = Files.readString(Site.EXAMPLES.resolve("clicks.html"));
        assertThat(page.lines()).hasSizeLessThanOrEqualTo(10);
        assertThat(Project.ROOT.resolve("docs/games/browser.md")).content(UTF_8).contains(page);
        Files.writeString(folder.resolve("clicks.html"), page.replace("ws://localhost:47880", webSocketOf(router)));

        try (Site clicks = new Site(folder)) {
            browser.open(clicks.origin() + "/clicks.html");
            Patience.await("the page's session")
                    .until(() -> browser.run("return document.querySelector('button').onclick !== null")
                            .asBoolean());
            browser.click("button");
            Multiplayer<String> game = JavaPlayer.named("Ada", "clicks/1").build();
            try (JavaPlayer ada = new JavaPlayer(game.join(RouterAddress.of(router.localAddress())))) {
                String host = "player " + ada.session.owner().orElseThrow().id();
                SharedMap<String> counts = ada.session.map("clicks", Codec.text());
                ada.pollUntil("the click", () -> counts.snapshot().equals(Map.of(host, "1")));

                counts.put("Ada", "5");
                Patience.await("the button")
                        .untilAsserted(
                                () -> assertThat(browser.texts("button")).containsExactly("Ada,5 | " + host + ",1"));
            }
        }
    }

    @Test
    void listsJoinsAndSharesMapsValuesAndTheClockWithJava() throws Exception {
        try (JavaPlayer ada =
                host(SessionOptions.named("Den").password("sésame").property("map", "moon"))) {
            SharedMap<String> floor = ada.session.map("floor", Codec.text());
            floor.put("sword", "{\"edge\":3}").await();
            floor.put("junk", "no JSON").await();
            ada.session.broadcastLatest(1, "[4,2]");
            long before = ada.session.time().toMillis();

            List<String> results = results("""
                    const zoe = player("Zoë");
                    const [listing] = await zoe.list(router, { map: "moon" });
                    const wrong = await failure(() => zoe.join(listing).joined);
                    const session = await seated(zoe.join(listing, { password: "se\\u0301same" }));
                    const [from, position] = await next(session, "message");
                    const floor = session.map("floor"), bags = session.map("bags"), changes = [];
                    floor.onChange((key, value, by) => changes.push(`${key} ${value} ${by.name}`));
                    const { value, version } = floor.entry("sword");
                    const take = () => session.transaction().expect(floor, "sword", version).remove(floor, "sword").put(bags, "zoë", value).commit();
                    const keys = [...floor.snapshot().keys()];
                    for (let x = 0; x <= 100; x++) session.broadcastLatest(7, { x });
                    return [session.time, listing.hostedBy, await zoe.list(router, { map: "mars" }), wrong.split(":")[0],
                      from === session.members[0], position, keys, await take(), await take(), changes, bags.get("zoë"),
                      await bags.putIfAbsent("nothing", null), bags.get("nothing") === null];
                    """, "");

            assertThat(Double.parseDouble(results.remove(0)))
                    .isBetween(before - 500.0, ada.session.time().toMillis() + 500.0);
            assertThat(results)
                    .containsExactly(
                            "Ada",
                            "[]",
                            "WRONG_PASSWORD",
                            "true",
                            "[4,2]",
                            "['sword']",
                            "true",
                            "false",
                            "['sword undefined Zoë']",
                            "{'edge':3}",
                            "true",
                            "true");
            SharedMap<String> bags = ada.session.map("bags", Codec.text());
            ada.pollUntil(
                    "the last value",
                    () -> ada.messages.contains("{\"x\":100}")
                            && bags.snapshot().size() == 2);
            assertThat(bags.snapshot()).isEqualTo(Map.of("zoë", "{\"edge\":3}", "nothing", "null"));
        }
    }

    @Test
    void aPageOwnsASession() throws Exception {
        assertThat(results("""
                const ada = await seated(player("Ada").host(router, { name: "Den", authority: true, spectators: 1, properties: { map: "moon" } }));
                ada.on("applicant", (applicant) => (applicant.player.name === "Eve" ? applicant.refuse("not you") : applicant.admit()));
                const refused = await failure(() => player("Eve").join(ada.invite).joined);
                const ben = await seated(player("Ben", { playerProperties: { hat: "red" } }).join(ada.code, { router }));
                const cy = await seated(player("Cy").join(ada.invite, { spectator: true }));
                ben.sendToOwner("hello");
                const [from] = await next(ada, "message");
                await ada.lock();
                const locked = await failure(() => player("Dee").join(ada.invite).joined);
                const notOwner = await failure(() => ben.end());
                const watching = cy.broadcast(1);
                await ada.remove(from, "bye");
                await ada.end();
                return [refused, from.properties.hat, ben.properties.map, locked.split(":")[0], notOwner.split(":")[0], watching,
                  await failure(async () => { throw await ben.closed; }), (await cy.closed).kind, ada.broadcast(1)];
                """, ""))
                .containsExactly(
                        "NOT_ADMITTED: not you",
                        "red",
                        "moon",
                        "SESSION_LOCKED",
                        "NOT_ALLOWED",
                        "NOT_ALLOWED",
                        "REMOVED: bye",
                        "SESSION_ENDED",
                        "CLOSED");
    }

    @Test
    void eachKindOfMessageReachesWhomItNames() throws Exception {
        assertThat(results("""
                const ada = await seated(player("Ada").host(router, { name: "Den" }));
                const ben = await seated(player("Ben").join(ada.invite)), cy = await seated(player("Cy").join(ada.invite));
                await ada.lock();
                const hear = (session, count) => new Promise((resolve) => {
                  const heard = [];
                  session.on("message", (from, text) => heard.push(text) === count && resolve(heard.sort()));
                });
                const heard = [hear(ben, 4), hear(cy, 2)];
                ada.send(ben.self, "to a member");
                ada.sendLatest(ben.self.id, 1, "latest");
                ada.sendUnreliable(ben.self, "unreliable");
                ada.broadcastExcept(ben.self, "not to Ben");
                ada.broadcastUnreliable("everyone");
                return [...(await Promise.all(heard)), ada.send(999, "nobody")];
                """, ""))
                .containsExactly(
                        "['everyone','latest','to a member','unreliable']",
                        "['everyone','not to Ben']",
                        "NO_SUCH_MEMBER");
    }

    @Test
    void entriesAndTheSessionChangeOwners() throws Exception {
        assertThat(results("""
                const ada = await seated(player("Ada").host(router, { name: "Den", grace: 5000 }));
                const ben = await seated(player("Ben").join(ada.invite));
                const seats = ben.map("seats", "text");
                await ada.map("seats", "text").putOwned("red", "Ada", "FREE");
                const handed = next(ben, "ownerChanged");
                await ada.handOver(ben.self);
                const [owner] = await handed, { version, owner: holder } = seats.entry("red");
                const whileOwned = await failure(() => seats.put("red", "Ben"));
                await ben.ban(ada.self.id, "cheat");
                await ben.setProperties({ round: "2" });
                return [owner.name, holder.name, whileOwned.split(":")[0], (await ada.closed).kind, seats.entry("red").owner,
                  await seats.compareAndSet("red", version + 100n, "Cy"), await seats.compareAndSet("red", seats.entry("red").version, "Ben"),
                  seats.get("red"), await seats.remove("red"), seats.snapshot().size, ben.properties, ben.grace];
                """, ""))
                .containsExactly(
                        "Ben",
                        "Ada",
                        "NOT_ALLOWED",
                        "BANNED",
                        "null",
                        "false",
                        "true",
                        "Ben",
                        "true",
                        "0",
                        "{'round':'2'}",
                        "5000");
    }

    @Test
    void aTicketOutlastsAReload() throws Exception {
        try (JavaPlayer ada = host(SessionOptions.named("Den").seats(2))) {
            JsonNode seat = run(
                    "const zoe = await seated(player('Zoë').join(given, { router })); return [zoe.ticket, zoe.self.id]",
                    ada.code());
            browser.reload();
            ada.awaitNotice("Zoë away");

            assertThat(run("return (await seated(player('').rejoin(given))).self.id", seat.get(0)))
                    .isEqualTo(seat.get(1));
            ada.awaitNotice("Zoë rejoined");
        }
    }

    @Test
    void bytesOfAnySizeArriveWholeAndAListenerThatThrowsStopsNothing() throws Exception {
        assertThat(results("""
                const ada = await seated(player("Ada", { messages: "bytes" }).host(router, { name: "Den" }));
                const noise = Uint8Array.from({ length: 3_000_000 }, (unused, i) => (i * i) % 251).subarray(5);
                const got = [], errors = [];
                addEventListener("error", (event) => errors.push(event));
                ada.on("message", () => { throw new Error("a bug"); });
                ada.on("message", (from, bytes) => got.push(bytes));
                ada.on("message", () => got.push("never"))();
                [noise, new Uint8Array()].forEach((bytes) => ada.broadcastIncludingSelf(bytes));
                await ada.lock();
                return [got.map((bytes) => bytes.length), got[0].every((byte, i) => byte === noise[i]), errors.length];
                """, "")).containsExactly("[2999995,0]", "true", "2");
    }

    @Test
    void provesTheKeyOfAPrivateRouter() throws Exception {
        String key = "a key that is longer than one block of SHA-256, with an é in it, and more";
        try (Router guarded =
                Router.onLoopback().webSocketPort(0).accessKey(key).start()) {
            assertThat(results("""
                    const host = (accessKey) => player("Ada", { accessKey }).host(given[0], { name: "Den" }).joined;
                    return [(await host(given[1])).name, (await failure(() => host("another"))).split(":")[0]];
                    """, List.of(webSocketOf(guarded), key))).containsExactly("Den", "ACCESS_DENIED");
        }
    }

    @Test
    void aTokenGivesAPageAnAccount() throws Exception {
        try (Router guarded = Router.onLoopback()
                .webSocketPort(0)
                .requireTokens(token -> "of " + token)
                .start()) {
            String script =
                    "return (await seated(player('Ada', { token: 'a.b.c' }).host(given, { name: 'Den' }))).self.account";
            assertThat(run(script, webSocketOf(guarded)).asText()).isEqualTo("user:of a.b.c");
        }
    }

    @Test
    void whatCannotWorkSaysWhy() throws Exception {
        List<String> failures = results("""
                const host = (at, options) => player("Ada").host(at, { name: "Den", ...options });
                const session = await seated(host(router));
                return Promise.all([
                  () => host(router.replace("ws://", "")).joined,
                  () => host(router.replace("ws://", "wss://") + "?pin=" + "0".repeat(64)).joined,
                  () => host(router, { pasword: "secret" }),
                  () => host(router, { seats: "4" }),
                  () => host(router, { seats: 2.5 }),
                  () => host(undefined),
                  () => player("x".repeat(64)),
                  () => player("Ada", { messages: "xml" }),
                  () => parseInvite("K7QM", router),
                  () => session.on("mesage", () => {}),
                  () => session.broadcast(undefined),
                  () => session.broadcast({ big: 1n }),
                  () => session.broadcastLatest(1, "x".repeat(2000)),
                  () => session.map("a").put(5, 1),
                  () => session.map("a", "bytes"),
                ].map(failure));
                """, "");

        assertThat(failures)
                .zipSatisfy(
                        List.of(
                                "UNREACHABLE: cannot reach .*: a browser has only WebSockets.*",
                                "UNREACHABLE: cannot reach .*: a browser cannot pin.*",
                                "thrown: there is no option \"pasword\"; there are name, .*",
                                "thrown: seats must be of type number, not string",
                                "thrown: seats must be a whole number of 32 bits, not 2.5",
                                "thrown: the router must be of type string, not undefined",
                                "thrown: the player name takes 64 bytes of UTF-8; at most 63 fit",
                                "thrown: messages must be json, text or bytes, not \"xml\"",
                                "thrown: an invite code has 8 letters and digits.*",
                                "thrown: there is no event \"mesage\"; there are joined, .*",
                                "thrown: a value of type undefined has no JSON",
                                "thrown: .*BigInt.*",
                                "thrown: the message takes 2002 bytes.*",
                                "thrown: the key must be of type string, not number",
                                "thrown: that map was opened with another format before"),
                        (failure, expected) -> assertThat(failure).matches(expected));
    }

    @Test
    void theDeclarationsNameExactlyWhatThereIs() throws Exception {
        JsonNode actual = run("""
                const ada = await seated(player("Ada").host(router, { name: "Den", authority: true }));
                player("Ben").join(ada.invite);
                const [applicant] = await next(ada, "applicant");
                const members = (object) => Object.getOwnPropertyNames(Object.getPrototypeOf(object)).filter((name) => !/^(\\$|constructor)/.test(name));
                const offered = async (step) => (await failure(step)).split("there are ")[1].split(", ");
                return {
                  Game: members(player("Ada")), Session: members(ada), Listing: members(await ada.joined), Member: members(ada.self),
                  Applicant: members(applicant), SharedMap: members(ada.map("a")), Transaction: members(ada.transaction()),
                  SessionEvents: await offered(() => ada.on("?", () => {})),
                  SessionOptions: await offered(() => player("Ada").host(router, { name: "Den", "?": 1 })),
                  JoinOptions: await offered(() => player("Ada").join(ada.invite, { "?": 1 })),
                  GameOptions: (await offered(() => player("Ada", { "?": 1 }))).filter((name) => name !== "messages"),
                };
                """, "");

        String declarations = Files.readString(DECLARATIONS);
        for (Map.Entry<String, JsonNode> type : actual.properties()) {
            String body = found("(?s)interface " + type.getKey() + "\\b(.*?)\n}", declarations)
                    .get(0);
            List<String> declared = found("(?m)^  (?:readonly )?(\\w+)", body);
            assertThat(type.getValue())
                    .as(type.getKey())
                    .map(JsonNode::asText)
                    .containsAll(declared)
                    .allMatch(name -> declared.contains(name) || name.length() <= MINIFIED_CHARS);
        }
        for (Map.Entry<String, Enum<?>[]> type : Map.<String, Enum<?>[]>of(
                        "ReasonKind",
                        Reason.Kind.values(),
                        "LeaveReason",
                        LeaveReason.values(),
                        "SendResult",
                        SendResult.values())
                .entrySet()) {
            String union =
                    found("type " + type.getKey() + " =([^;]*);", declarations).get(0);
            assertThat(type.getValue()).extracting(Enum::name).hasSameElementsAs(found("(\\w+)", union));
        }
    }

    private static List<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
