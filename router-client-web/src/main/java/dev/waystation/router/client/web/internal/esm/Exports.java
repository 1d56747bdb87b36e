package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/** The module's functions. */
public final class Exports {
    private Exports() {}

    @JSExport
    public static JsGame game(JSObject build, JSObject given) {
        Multiplayer.Builder<byte[]> game = Multiplayer.game(Js.text("the build", build));
        Options options = new Options(given);
        options.get("player", Js::text).ifPresent(game::player);
        options.get("playerProperties", Js::properties).ifPresent(all -> all.forEach(game::playerProperty));
        options.get("token", Js::text).ifPresent(game::token);
        options.get("accessKey", Js::text).ifPresent(game::accessKey);
        Duration timeout = options.get("timeout", Js::millis).orElse(Duration.ofSeconds(10));
        options.get("maxMessageBytes", Js::integer).ifPresent(game::maxMessageBytes);
        Format format = options.get("messages", Format::read).orElse(Format.JSON);
        options.refuseOthers();
        return new JsGame(game.timeout(timeout).messages(format).build(), timeout);
    }

    @JSExport
    public static JSObject parseInvite(JSObject text, JSObject router) {
        Invite invite = invite(text, router);
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("link", invite.toString());
        parts.put("router", invite.router().toString());
        parts.put("code", invite.code());
        invite.tag().ifPresent(tag -> parts.put("tag", tag));
        return Js.object(parts);
    }

    static Invite invite(JSObject text, JSObject router) {
        String pasted = Js.text("the invite", text);
        return Js.isAbsent(router) ? Invite.parse(pasted) : Invite.parse(pasted, router(router));
    }

    static RouterAddress router(JSObject address) {
        return RouterAddress.parse(Js.text("the router", address));
    }
}
