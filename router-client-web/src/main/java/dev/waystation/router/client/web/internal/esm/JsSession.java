package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.client.web.internal.esm.Format.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSPromise;

/** A {@link Session}, for scripts. */
public final class JsSession {
    private final Session<Value> session;
    private final SessionEvents events;
    private final Map<String, JsMap> maps = new HashMap<>();

    // Made when first asked for, since a promise that is rejected with nobody to catch it is reported as an error.
    private @Nullable JSPromise<Object> joined;
    private @Nullable JSPromise<Object> closed;

    JsSession(Session<Value> session) {
        this.session = session;
        this.events = new SessionEvents(session);
    }

    @JSExport
    public Listeners.Unsubscribe on(JSObject event, JSObject listener) {
        return events.of(Js.text("the event", event)).add(listener);
    }

    @JSExport
    @JSProperty
    public JSPromise<Object> getJoined() {
        if (joined == null) {
            joined = events.joined();
        }
        return joined;
    }

    @JSExport
    @JSProperty
    public JSPromise<Object> getClosed() {
        if (closed == null) {
            closed = events.closed();
        }
        return closed;
    }

    @JSExport
    @JSProperty
    public JsMember getSelf() {
        return events.member(session.self());
    }

    @JSExport
    @JSProperty
    public JSObject getMembers() {
        return Js.array(session.members().stream().map(events::member).toList());
    }

    @JSExport
    @JSProperty
    public JSObject getProperties() {
        return Js.object(session.properties());
    }

    @JSExport
    @JSProperty
    public @Nullable String getInvite() {
        return session.invite().map(Invite::toString).orElse(null);
    }

    @JSExport
    @JSProperty
    public @Nullable String getCode() {
        return session.invite().map(Invite::code).orElse(null);
    }

    @JSExport
    @JSProperty
    public @Nullable String getTicket() {
        return session.ticket().map(Ticket::encode).orElse(null);
    }

    @JSExport
    @JSProperty
    public double getTime() {
        return Js.millis(session.time());
    }

    @JSExport
    @JSProperty
    public double getGrace() {
        return Js.millis(session.grace());
    }

    @JSExport
    @JSProperty
    public @Nullable JSNumber getRoundTrip() {
        return session.roundTrip().isEmpty()
                ? null
                : JSNumber.valueOf(Js.millis(session.roundTrip().get()));
    }

    @JSExport
    @JSProperty
    public boolean getIsInterrupted() {
        return session.isInterrupted();
    }

    @JSExport
    @JSProperty
    public int getMaxMessageBytes() {
        return session.maxMessageBytes();
    }

    @JSExport
    @JSProperty
    public double getQueuedBytes() {
        return (double) session.queuedBytes();
    }

    @JSExport
    public String send(JSObject to, JSObject message) {
        return session.send(idOf(to), new Value(message)).name();
    }

    @JSExport
    public String sendToOwner(JSObject message) {
        return session.sendToOwner(new Value(message)).name();
    }

    @JSExport
    public String broadcast(JSObject message) {
        return session.broadcast(new Value(message)).name();
    }

    @JSExport
    public String broadcastExcept(JSObject member, JSObject message) {
        return session.broadcastExcept(idOf(member), new Value(message)).name();
    }

    @JSExport
    public String broadcastIncludingSelf(JSObject message) {
        return session.broadcastIncludingSelf(new Value(message)).name();
    }

    @JSExport
    public String broadcastLatest(JSObject key, JSObject message) {
        return session.broadcastLatest(Js.integer("the key", key), new Value(message))
                .name();
    }

    @JSExport
    public String sendLatest(JSObject to, JSObject key, JSObject message) {
        return session.sendLatest(idOf(to), Js.integer("the key", key), new Value(message))
                .name();
    }

    @JSExport
    public void forgetLatest(JSObject key) {
        session.forgetLatest(Js.integer("the key", key));
    }

    @JSExport
    public String broadcastUnreliable(JSObject message) {
        return session.broadcastUnreliable(new Value(message)).name();
    }

    @JSExport
    public String sendUnreliable(JSObject to, JSObject message) {
        return session.sendUnreliable(idOf(to), new Value(message)).name();
    }

    /** A map has one listener in the client, so it has one object here. */
    @JSExport
    public JsMap map(JSObject name, JSObject values) {
        Format wanted = Js.isAbsent(values) ? Format.JSON : Format.read("the format", values);
        JsMap map = maps.computeIfAbsent(
                Js.text("the map's name", name), key -> new JsMap(session.map(key, wanted), wanted, events));
        if (map.format != wanted) {
            throw new IllegalArgumentException("that map was opened with another format before");
        }
        return map;
    }

    @JSExport
    public JsTransaction transaction() {
        return new JsTransaction(session.transaction(), events);
    }

    @JSExport
    public JSPromise<Object> setProperties(JSObject changes) {
        return events.done(session.setProperties(Js.properties("the properties", changes)));
    }

    @JSExport
    public JSPromise<Object> setPlayerProperties(JSObject changes) {
        return events.done(session.setPlayerProperties(Js.properties("the properties", changes)));
    }

    @JSExport
    public JSPromise<Object> lock() {
        return events.done(session.lock());
    }

    @JSExport
    public JSPromise<Object> unlock() {
        return events.done(session.unlock());
    }

    @JSExport
    public JSPromise<Object> remove(JSObject member, JSObject reason) {
        return events.done(session.remove(idOf(member), Js.text("the reason", reason)));
    }

    @JSExport
    public JSPromise<Object> ban(JSObject member, JSObject reason) {
        return events.done(session.ban(idOf(member), Js.text("the reason", reason)));
    }

    @JSExport
    public JSPromise<Object> handOver(JSObject member) {
        return events.done(session.handOver(idOf(member)));
    }

    @JSExport
    public JSPromise<Object> end() {
        return events.done(session.end());
    }

    @JSExport
    public JSPromise<Object> leave() {
        session.leave();
        return getClosed();
    }

    private static int idOf(JSObject memberOrId) {
        return (Object) memberOrId instanceof JsMember member
                ? member.getId()
                : Js.integer("a member's id", memberOrId);
    }
}
