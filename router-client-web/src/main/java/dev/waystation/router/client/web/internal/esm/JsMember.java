package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.Member;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;

/** A {@link Member}, for scripts. */
public final class JsMember {
    private final Member member;

    JsMember(Member member) {
        this.member = member;
    }

    @JSExport
    @JSProperty
    public int getId() {
        return member.id();
    }

    @JSExport
    @JSProperty
    public String getName() {
        return member.name();
    }

    @JSExport
    @JSProperty
    public @Nullable String getAccount() {
        return member.account().orElse(null);
    }

    @JSExport
    @JSProperty
    public boolean getIsOwner() {
        return member.isOwner();
    }

    @JSExport
    @JSProperty
    public boolean getIsAway() {
        return member.isAway();
    }

    @JSExport
    @JSProperty
    public boolean getIsSpectator() {
        return member.isSpectator();
    }

    @JSExport
    @JSProperty
    public JSObject getProperties() {
        return Js.object(member.properties());
    }
}
