package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Ticket;
import java.time.Duration;
import java.util.Map;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.core.JSUndefined;

/** A {@link Multiplayer}, for scripts. */
public final class JsGame {
    private final Multiplayer<Format.Value> game;
    private final Duration timeout;

    JsGame(Multiplayer<Format.Value> game, Duration timeout) {
        this.game = game;
        this.timeout = timeout;
    }

    @JSExport
    public JsSession host(JSObject router, JSObject options) {
        return new JsSession(game.host(Exports.router(router), sessionOptions(options)));
    }

    @JSExport
    public JsSession quickMatch(JSObject router, JSObject options) {
        return new JsSession(game.quickMatch(Exports.router(router), sessionOptions(options)));
    }

    @JSExport
    public JsSession join(JSObject target, JSObject given) {
        Options options = new Options(given);
        String password = options.get("password", Js::text).orElse("");
        JSObject router =
                options.get("router", Js::text).<JSObject>map(JSString::valueOf).orElse(JSUndefined.instance());
        Multiplayer<Format.Value> joiner = options.isOn("spectator") ? game.asSpectator() : game;
        options.refuseOthers();
        return new JsSession(
                (Object) target instanceof JsListing listed
                        ? joiner.join(listed.listing, password)
                        : joiner.join(Exports.invite(target, router), password));
    }

    @JSExport
    public JsSession rejoin(JSObject ticket) {
        return new JsSession(game.rejoin(Ticket.decode(Js.text("the ticket", ticket))));
    }

    @JSExport
    public JSPromise<JSObject> list(JSObject router, JSObject where) {
        BrowseOptions options =
                BrowseOptions.withoutLan().router(Exports.router(router)).timeout(timeout);
        Map<String, String> wanted = Js.isAbsent(where) ? Map.of() : Js.properties("where", where);
        for (Map.Entry<String, String> property : wanted.entrySet()) {
            options = options.where(property.getKey(), property.getValue());
        }
        SessionBrowser search = game.browse(options);
        return new JSPromise<>((resolve, reject) -> search.dispatchOn(Runnable::run, row -> {
            if (row instanceof RouterRow.Answered answered) {
                resolve.accept(Js.array(
                        answered.sessions().stream().map(JsListing::new).toList()));
            } else if (row instanceof RouterRow.Failed failed) {
                reject.accept(Js.error(failed.reason()));
            }
        }));
    }

    private static SessionOptions sessionOptions(JSObject given) {
        Options from = new Options(given);
        SessionOptions to = SessionOptions.named(from.get("name", Js::text).orElse(""));
        to = from.get("seats", Js::integer).map(to::seats).orElse(to);
        to = from.get("spectators", Js::integer).map(to::spectators).orElse(to);
        to = from.get("password", Js::text).map(to::password).orElse(to);
        to = from.get("grace", Js::millis).map(to::grace).orElse(to);
        to = from.get("ownerGrace", Js::millis).map(to::passesOwnership).orElse(to);
        to = from.get("maxMessageBytes", Js::integer).map(to::maxMessageBytes).orElse(to);
        to = from.get("maxLagBytes", Js::integer).map(to::maxLagBytes).orElse(to);
        to = from.isOn("unlisted") ? to.unlisted() : to;
        to = from.isOn("passesOwnership") ? to.passesOwnership() : to;
        to = from.isOn("survivesRouter") ? to.survivesRouter() : to;
        to = from.isOn("authority") ? to.authority() : to;
        to = from.isOn("neverHosts") ? to.neverHosts() : to;
        for (Map.Entry<String, String> property :
                from.get("properties", Js::properties).orElse(Map.of()).entrySet()) {
            to = to.property(property.getKey(), property.getValue());
        }
        from.refuseOthers();
        return to;
    }
}
