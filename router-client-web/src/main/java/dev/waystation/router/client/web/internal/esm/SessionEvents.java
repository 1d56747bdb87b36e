package dev.waystation.router.client.web.internal.esm;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Applicant;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.web.internal.platform.EventLoop;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.core.JSUndefined;

/** Turns a session's events into calls of a script's listeners, and its requests into promises. */
final class SessionEvents implements SessionListener<Format.Value> {
    private static final List<String> NAMES = List.of(
            "joined",
            "message",
            "unreadable",
            "memberJoined",
            "memberLeft",
            "memberAway",
            "memberBack",
            "memberRejoined",
            "memberPropertiesChanged",
            "applicant",
            "ownerChanged",
            "propertiesChanged",
            "interrupted",
            "resumed",
            "closed");

    private final Session<Format.Value> session;
    private final Map<String, Listeners> listeners = new LinkedHashMap<>();
    private final Map<Request<?>, Runnable> unsettled = new HashMap<>();
    private final Map<Member, JsMember> members = new HashMap<>();
    private boolean hasJoined;
    private boolean justJoined;

    SessionEvents(Session<Format.Value> session) {
        this.session = session;
        NAMES.forEach(name -> listeners.put(name, new Listeners()));
        session.dispatchOn(this::deliver, this);
    }

    /** A script that awaits {@code joined} must get to add its listeners before the next event. */
    private void deliver(Runnable batch) {
        if (justJoined) {
            justJoined = false;
            EventLoop.after(0, batch);
        } else {
            batch.run();
        }
    }

    Listeners of(String event) {
        Listeners found = listeners.get(event);
        if (found == null) {
            throw new IllegalArgumentException(
                    "there is no event " + Printable.quote(event) + "; there are " + String.join(", ", NAMES));
        }
        return found;
    }

    /** The same object for as long as it is a member, so that a script can compare them. */
    JsMember member(Member member) {
        return session.member(member.id()).isPresent()
                ? members.computeIfAbsent(member, JsMember::new)
                : members.getOrDefault(member, new JsMember(member));
    }

    JSPromise<Object> joined() {
        return promise(session.joined(), hasJoined || session.isOver(), JsListing::new);
    }

    JSPromise<Object> closed() {
        return promise(session.closed(), session.isOver(), Js::error);
    }

    JSPromise<Object> written(Request<Boolean> write) {
        return promise(write, write.isDone(), JSBoolean::valueOf);
    }

    JSPromise<Object> done(Request<?> request) {
        return promise(request, request.isDone(), result -> JSUndefined.instance());
    }

    /** It settles at the request's place among the events, so that whoever awaits a write can then read it. */
    private <T> JSPromise<Object> promise(Request<T> request, boolean told, Function<T, Object> toJs) {
        return new JSPromise<>((resolve, reject) -> {
            Runnable settle = () -> {
                request.result().ifPresent(result -> resolve.accept(toJs.apply(result)));
                request.failure().ifPresent(reason -> reject.accept(Js.error(reason)));
            };
            if (told) {
                settle.run();
            } else {
                unsettled.put(request, settle);
            }
        });
    }

    @Override
    public void onRequestDone(Request<?> request) {
        Runnable settle = unsettled.remove(request);
        if (settle != null) {
            settle.run();
        }
    }

    @Override
    public void onJoined(SessionListing listing) {
        hasJoined = true;
        justJoined = true;
        session.endBatch();
        onRequestDone(session.joined());
        tell("joined", new JsListing(listing));
    }

    @Override
    public void onMessage(Member from, Format.Value message) {
        tell("message", member(from), message.js());
    }

    @Override
    public void onUnreadable(Member from, Exception problem) {
        tell("unreadable", member(from), JSString.valueOf(problem.getMessage()));
    }

    @Override
    public void onMemberJoined(Member member) {
        tell("memberJoined", member(member));
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        tell("memberLeft", member(member), JSString.valueOf(reason.name()));
        members.remove(member);
    }

    @Override
    public void onMemberAway(Member member) {
        tell("memberAway", member(member));
    }

    @Override
    public void onMemberBack(Member member) {
        tell("memberBack", member(member));
    }

    @Override
    public void onMemberRejoined(Member member) {
        tell("memberRejoined", member(member));
    }

    @Override
    public void onMemberPropertiesChanged(Member member) {
        tell("memberPropertiesChanged", member(member));
    }

    @Override
    public void onApplicant(Applicant applicant) {
        if (of("applicant").isEmpty()) {
            applicant.admit();
        } else {
            tell("applicant", new JsApplicant(applicant, this));
        }
    }

    @Override
    public void onOwnerChanged(Member owner) {
        tell("ownerChanged", member(owner));
    }

    @Override
    public void onPropertiesChanged(Map<String, String> properties) {
        tell("propertiesChanged", Js.object(properties));
    }

    @Override
    public void onInterrupted(Reason reason) {
        tell("interrupted", Js.error(reason));
    }

    @Override
    public void onResumed() {
        tell("resumed");
    }

    @Override
    public void onClosed(Reason reason) {
        List.copyOf(unsettled.keySet()).forEach(this::onRequestDone);
        tell("closed", Js.error(reason));
    }

    private void tell(String event, @Nullable Object... values) {
        of(event).tell(values);
    }
}
