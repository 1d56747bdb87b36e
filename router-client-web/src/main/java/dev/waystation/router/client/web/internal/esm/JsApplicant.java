package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.Applicant;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSPromise;

/** An {@link Applicant}, for scripts. */
public final class JsApplicant {
    private final Applicant applicant;
    private final SessionEvents events;

    JsApplicant(Applicant applicant, SessionEvents events) {
        this.applicant = applicant;
        this.events = events;
    }

    @JSExport
    @JSProperty
    public JsMember getPlayer() {
        return new JsMember(applicant.player());
    }

    @JSExport
    public JSPromise<Object> admit() {
        return events.done(applicant.admit());
    }

    @JSExport
    public JSPromise<Object> refuse(JSObject reason) {
        return events.done(applicant.refuse(Js.text("the reason", reason)));
    }
}
