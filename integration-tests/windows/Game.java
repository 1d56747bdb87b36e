import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.game.KeyFile;
import dev.waystation.router.service.PortInUseException;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a game with an embedded router asks of the system. .ci/windows runs it, and compares what it prints. */
public final class Game {
    private static final int PORT = 47800;

    private Game() {}

    public static void main(String[] arguments) throws Exception {
        Path key = Path.of("my key.pem");
        System.out.println("same key: "
                + KeyFile.loadOrCreate(key).getPublic().equals(KeyFile.loadOrCreate(key).getPublic()));

        RouterConfig config =
                Router.onLan().port(PORT).state(Path.of("state")).tls(TlsIdentity.selfSigned(Path.of("identity.pem")));
        Router first = config.start();
        try (Router clash = Router.onLan().port(PORT).start()) {
            System.out.println("two routers have port " + clash.port());
        } catch (PortInUseException e) {
            System.out.println("port in use");
        }

        Multiplayer.Builder<String> game = Multiplayer.game("windows/1").messages(Codec.text());
        try (Session<String> ada = game.player("Ada").build().host(RouterAddress.of("127.0.0.1", PORT), SessionOptions.named("Den"))) {
            ada.joined().await();
            System.out.println("found: " + search(game.build()));
            try (Session<String> ben = game.player("Ben").build().join(ada.invite().orElseThrow())) {
                ben.joined().await();

                first.close();
                ada.broadcast("sent while the router was down");
                try (Router second = config.start()) {
                    System.out.println("same certificate: " + second.fingerprint().equals(first.fingerprint()));
                    System.out.println("heard: " + listen(ben));
                }
            }
        }
    }

    private static String search(Multiplayer<String> net) throws InterruptedException {
        List<String> names = new ArrayList<>();
        try (SessionBrowser browser = net.browse(BrowseOptions.lan())) {
            while (names.isEmpty()) {
                Thread.sleep(20);
                browser.poll(row -> {
                    if (row instanceof RouterRow.Answered router) {
                        router.sessions().forEach(session -> names.add(session.name()));
                    }
                });
            }
        }
        return names.get(0);
    }

    private static String listen(Session<String> session) throws InterruptedException {
        List<String> heard = new ArrayList<>();
        while (heard.isEmpty()) {
            Thread.sleep(20);
            session.poll((from, text) -> heard.add(text));
        }
        return heard.get(0);
    }
}
