package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.RoutePlanner;
import dev.waystation.router.client.internal.platform.Platform;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out by which addresses a friend can reach the router that this game has reached. */
final class InviteAddresses {
    private static final Pattern LOOPBACK =
            Pattern.compile("127\\.[0-9.]+|0\\.0\\.0\\.0|[0:]+1?|(.*\\.)?localhost\\.?");

    /** Also the machine's own name, which its system resolves to loopback and others may not know. */
    private static final Pattern LOCAL_NAME = Pattern.compile(LOOPBACK + "|[^.]*|.*\\.localdomain");

    private final Platform platform;
    private final Destination destination;
    private volatile boolean viaLoopback;
    private volatile List<InetAddress> onLan = List.of();
    private volatile @Nullable RouterAddress published;

    InviteAddresses(Platform platform, Destination destination) {
        this.platform = platform;
        this.destination = destination;
    }

    /** May block. */
    void onConnected(InetSocketAddress router) {
        viaLoopback = !router.isUnresolved() && router.getAddress().isLoopbackAddress();
        onLan = platform.lanAddresses(router);
        published = null;
    }

    void onPublished(FleetMessage.Addresses addresses, RouterAddress dialled) throws PayloadException {
        published = RoutePlanner.choose(addresses, dialled);
    }

    /** An invite for each of {@link #all} the addresses, to which the function adds any others that it is to name. */
    List<Invite> invites(RouterAddress dialled, InviteCode code, UnaryOperator<RouterAddress> widened) {
        List<Invite> invites = new ArrayList<>();
        all(dialled).forEach(address -> invites.add(ApiAccess.get().invite(widened.apply(address), code)));
        return List.copyOf(invites);
    }

    /** The likeliest first, and never none. */
    List<RouterAddress> all(RouterAddress dialled) {
        Set<RouterAddress> all = new LinkedHashSet<>();
        Optional.ofNullable(published).ifPresent(all::add);
        destination.advertised().forEach(place -> all.add(moved(dialled, place)));
        if (!leadsOnlyHere(dialled)) {
            all.add(dialled);
        }
        // A certificate that is not pinned must name the host, so no other would be trusted.
        if (!dialled.transport().isEncrypted() || dialled.pin().isPresent()) {
            onLan.forEach(host -> all.add(moved(dialled, new InetSocketAddress(host, dialled.port()))));
        }
        return all.isEmpty() ? List.of(dialled) : List.copyOf(all);
    }

    private boolean leadsOnlyHere(RouterAddress dialled) {
        return (viaLoopback ? LOCAL_NAME : LOOPBACK).matcher(dialled.host()).matches();
    }

    private static RouterAddress moved(RouterAddress router, InetSocketAddress place) {
        return router.withHost(RouterAddress.of(place).host(), place.getPort());
    }
}
