package dev.waystation.examples.orbits;

import dev.waystation.relay.RelayLink;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.transport.HubOptions;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.sql.SqlStorage;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the hub is. The three ways to play differ in how they make a link, and the rest of the game cannot tell them apart.
 *
 * @param saves the folder for this world's saves, since a save belongs to one hub
 * @param invite empty if nobody else can join
 */
record Venue(Function<Identity, RelayLink> links, Path saves, String invite, Closeable hub) implements Closeable {
    static final String GAME = "orbits/1";

    /** In this process, with no network. The ledger is on disk all the same, as it must last as long as the saves. */
    static Venue alone(Path folder) throws IOException {
        Path saves = Files.createDirectories(folder.resolve("alone"));
        SqlStorage storage = SqlStorage.open(saves.resolve("world.db"));
        Hub hub = Hub.open(storage);
        return new Venue(player -> hub.connect(player.owner()), saves, "", () -> {
            try (storage) {
                hub.flush();
            }
        });
    }

    /** With a hub and a router inside this game. Unless told a port, it keeps the one that it had last time. */
    static Venue hosted(Path folder, @Nullable InetAddress address, int port, String password) throws IOException {
        RouterConfig router = (address == null ? Router.onLan() : Router.onLan().host(address)).discovery(false);
        HubOptions options = password.isEmpty()
                ? HubOptions.named("Orbits")
                : HubOptions.named("Orbits").password(password);
        WorldStorage world = SqlStorage.open(Files.createDirectories(folder).resolve("hosted.db"));
        // The invite carries this certificate's fingerprint, and guests accept no other.
        TlsIdentity tls = TlsIdentity.pem(world.setting("certificate", TlsIdentity::newSelfSignedPem));
        NetworkHub hub = NetworkHub.start(
                Multiplayer.game(GAME).build(),
                lastPort -> router.port(port == 0 ? lastPort : port).tls(tls),
                world,
                options);
        return new Venue(
                hub::connect, savesOf(hub.invite(), folder), hub.invite().toString(), hub);
    }

    static Venue joined(Path folder, Invite invite, String password) throws IOException {
        Multiplayer<byte[]> net = Multiplayer.game(GAME).build();
        return new Venue(
                player -> NetworkLink.open(net, invite, password, player),
                savesOf(invite, folder),
                invite.toString(),
                () -> {});
    }

    private static Path savesOf(Invite invite, Path folder) throws IOException {
        return Files.createDirectories(folder.resolve("worlds").resolve(NetworkLink.hubOf(invite)));
    }

    @Override
    public void close() throws IOException {
        hub.close();
    }
}
