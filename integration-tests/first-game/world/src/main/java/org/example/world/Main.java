package org.example.world;

import dev.waystation.relay.RelayFrame;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Relay;
import dev.waystation.relay.transport.HubOptions;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.sql.Backup;
import dev.waystation.relay.transport.sql.SqlStorage;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.TlsIdentity;
import java.nio.file.Files;
import java.nio.file.Path;

/** Hosts a world in the folder that is the argument, flies until a friend sees the host's ghost, and makes a backup. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        Multiplayer<byte[]> net = Multiplayer.game("sol/1").build();
        Identity adaKey = Identity.loadOrCreate(folder.resolve("ada.key"));
        Identity benKey = Identity.loadOrCreate(folder.resolve("ben.key"));
        WorldStorage world = SqlStorage.open(folder.resolve("sol.db"));
        TlsIdentity tls = TlsIdentity.pem(world.setting("certificate", TlsIdentity::newSelfSignedPem));
        try (NetworkHub hub = NetworkHub.start(
                        net, port -> Router.onLoopback().port(port).tls(tls), world, HubOptions.named("Sol"));
                Relay ada = Relay.join(new Orbit("Kestrel"), hub.connect(adaKey), "Ada");
                Relay ben = Relay.join(new Orbit("Heron"), NetworkLink.open(net, hub.invite(), benKey), "Ben")) {
            Ghost ghost = firstGhost(ada, ben);
            System.out.println("Ben sees " + ghost.handle() + " in " + ghost.craft().name());
        }
        Path backup = Files.createTempDirectory(folder, "backup").resolve("sol.json");
        Backup.write(SqlStorage.read(folder.resolve("sol.db")), backup);
        System.out.println("The backup knows " + Backup.read(backup).sightings().size() + " players");
    }

    private static Ghost firstGhost(Relay seen, Relay viewer) throws InterruptedException {
        while (true) {
            seen.tick(System.nanoTime());
            RelayFrame frame = viewer.tick(System.nanoTime());
            if (frame.ended().isPresent()) {
                throw new IllegalStateException(frame.ended().get().message());
            }
            if (!frame.ghosts().isEmpty()) {
                return frame.ghosts().get(0);
            }
            Thread.sleep(50);
        }
    }
}
