package dev.waystation.router.core.internal.fleet;

import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.FleetMessage.Located;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest.Find;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.SessionRegistry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Answers FIND for the whole fleet, or for this router alone while the directory is away. */
public final class FleetLists {
    /** Reading the listings holds up the loop, so a page of the fleet is smaller than a router's own can be. */
    static final int MAX_PAGE_SESSIONS = 200;

    /** One more than the registry's, which tells the two apart. */
    private static final int CURSOR_BYTES = Long.BYTES + 1;

    private final SessionRegistry registry;
    private final DirectoryLookups lookups;
    private final ControlSender control;

    public FleetLists(SessionRegistry registry, DirectoryLookups lookups, ControlSender control) {
        this.registry = registry;
        this.lookups = lookups;
        this.control = control;
    }

    static Addresses onWire(List<String> addresses) {
        return new Addresses(addresses.stream()
                .limit(Addresses.MAX_COUNT)
                .map(address -> WireString.cut(address, Addresses.MAX_BYTES))
                .toList());
    }

    void find(Player player, int request, Find find) throws RequestRefusedException {
        byte[] cursor = find.cursor().bytes();
        if (cursor.length != 0 && cursor.length != CURSOR_BYTES) {
            control.send(player, request, registry.find(find));
            return;
        }
        check(find.pageSize() > 0, INVALID_MESSAGE, "a page needs room for a session");
        Directory.Query query = new Directory.Query(
                SearchTerms.toList(find.build(), PropertySet.EMPTY.with(find.wanted())),
                Directory.Manner.OLDEST_FIRST,
                cursor.length == 0 ? 0 : ByteBuffer.wrap(cursor).getLong(),
                Math.min(find.pageSize(), MAX_PAGE_SESSIONS));
        lookups.ask(player, FrameType.FIND, request, query, found -> {
            if (found.isPresent()) {
                control.send(player, request, page(found.get()));
            } else {
                check(cursor.length == 0, ROUTER_FULL, "the list of other routers' sessions is away; start again");
                control.send(player, request, registry.find(find));
            }
        });
    }

    private static FleetMessage.Page page(Directory.Page found) {
        List<Located> sessions = new ArrayList<>();
        int bytes = 0;
        long taken = 0;
        for (Directory.Hit hit : found.hits()) {
            Optional<Located> session = read(hit);
            bytes += session.map(Located::wireSize).orElse(0);
            if (bytes > LobbyMessage.Page.MAX_BYTES) {
                return new FleetMessage.Page(sessions, cursor(taken));
            }
            session.ifPresent(sessions::add);
            taken = hit.cursor();
        }
        return new FleetMessage.Page(sessions, found.next() == 0 ? SecretBytes.EMPTY : cursor(found.next()));
    }

    /** A later version may add fields at the end. A listing that cannot be read costs only itself. */
    private static Optional<Located> read(Directory.Hit hit) {
        byte[] bytes = new byte[hit.listing().remaining()];
        hit.listing().duplicate().get(bytes);
        try {
            Listing listing = Listing.read(new PayloadReader(bytes, 0, bytes.length));
            return Optional.of(new Located(listing, onWire(hit.router().addresses())));
        } catch (PayloadException e) {
            return Optional.empty();
        }
    }

    private static SecretBytes cursor(long position) {
        return SecretBytes.of(
                ByteBuffer.allocate(CURSOR_BYTES).putLong(position).array());
    }
}
