package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import java.security.PublicKey;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that a friend needs to {@linkplain Multiplayer#join(Invite) join} a session, its password aside: a router and a code.
 * Immutable. Whoever has the code can enter an unlisted session, so keep it and the link out of logs.
 */
public final class Invite {
    private static final String SCHEME = "waystation://";
    private static final String FORM = "an invite link looks like " + SCHEME + "host:port/K7QM-2XWD";
    private static final int MAX_CHARS = 2048;
    private static final String TAG = "tag";
    private static final Set<String> PARAMETERS = Set.of("via", "path", "pin", TAG);

    // What a chat, a mail or a sentence puts around pasted text.
    private static final String WRAPPING = "\\s\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}<>()\"'`.,;!";
    private static final Pattern WRAPPED = Pattern.compile("(?s)[" + WRAPPING + "]*+(.*[^" + WRAPPING + "])?.*");
    private static final Pattern LINK = Pattern.compile("(?si)" + SCHEME + "([^/?]*)/([^/?]+)/?(?:\\?(.*))?");
    private static final Pattern PLAIN_TAG = Pattern.compile("[A-Za-z0-9_-]{1,128}");

    private final RouterAddress router;
    private final InviteCode code;
    private final @Nullable String tag;

    Invite(RouterAddress router, InviteCode code, @Nullable String tag) {
        if (tag != null && !PLAIN_TAG.matcher(tag).matches()) {
            throw new IllegalArgumentException("an invite's tag is 1 to 128 ASCII letters, digits, - and _");
        }
        this.router = router;
        this.code = code;
        this.tag = tag;
    }

    /**
     * Reads a link, with or without the spaces, quotes and punctuation that a sentence puts around it.
     *
     * @throws IllegalArgumentException with a message for the player, which does not repeat the code
     */
    public static Invite parse(String link) {
        Matcher parts = LINK.matcher(unwrap(link));
        if (!parts.matches()) {
            throw new IllegalArgumentException(FORM);
        }
        Map<String, String> parameters = parametersIn(parts.group(3));
        return new Invite(
                RouterAddress.fromLink(parts.group(1), parameters),
                InviteCode.parse(parts.group(2).replace("%20", " ")),
                parameters.get(TAG));
    }

    /**
     * Reads whatever a player typed: a link, or a bare code for the game's usual router. A code may be in any letter case,
     * with or without dashes and spaces, and with O for 0, I or L for 1, and U for V.
     *
     * @throws IllegalArgumentException with a message for the player, which does not repeat the code
     */
    public static Invite parse(String linkOrCode, RouterAddress router) {
        return linkOrCode.contains("/")
                ? parse(linkOrCode)
                : new Invite(router, InviteCode.parse(unwrap(linkOrCode)), null);
    }

    /**
     * The invite of any session that is hosted on this router {@linkplain SessionOptions#lastingCode with this key}.
     *
     * @throws IllegalArgumentException unless it is an Ed25519 key
     */
    public static Invite lasting(RouterAddress router, PublicKey key) {
        return new Invite(router, CodeClaim.codeOf(key), null);
    }

    public RouterAddress router() {
        return router;
    }

    /** The code, to be shown or read aloud, as in {@code K7QM-2XWD}. */
    public String code() {
        return code.text();
    }

    /** What the game put into the link. The router never sees it. */
    public Optional<String> tag() {
        return Optional.ofNullable(tag);
    }

    /**
     * The same invite, whose link also carries a word of the game's, such as the fingerprint of the host's key.
     *
     * @throws IllegalArgumentException unless it is 1 to 128 ASCII letters, digits, {@code -} and {@code _}
     */
    public Invite withTag(String tag) {
        return new Invite(router, code, tag);
    }

    /**
     * The same invite for friends who reach the router under another name, such as a home's public address and forwarded
     * port. The transport and the pinned certificate stay.
     *
     * @throws IllegalArgumentException as {@link RouterAddress#of(String, int)} does
     */
    public Invite withHost(String host, int port) {
        return new Invite(router.withHost(host, port), code, tag);
    }

    InviteCode wireCode() {
        return code;
    }

    private static String unwrap(String text) {
        if (text.length() > MAX_CHARS) {
            throw new IllegalArgumentException("that is too long for an invite; " + FORM);
        }
        Matcher wrapped = WRAPPED.matcher(text);
        return wrapped.matches() && wrapped.group(1) != null ? wrapped.group(1) : "";
    }

    /** Skipping an unknown one could turn a link whose {@code pin} was mangled into one without encryption. */
    private static Map<String, String> parametersIn(@Nullable String query) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String parameter : query == null ? new String[0] : query.split("&", -1)) {
            String[] parts = parameter.split("=", 2);
            String name = parts[0].toLowerCase(Locale.ROOT);
            if (parts.length < 2 || !PARAMETERS.contains(name) || parameters.put(name, parts[1]) != null) {
                throw new IllegalArgumentException("the link is damaged at " + Printable.quote(parts[0])
                        + ", or is from a later version; copy it again");
            }
        }
        return parameters;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Invite that
                && router.equals(that.router)
                && code.equals(that.code)
                && Objects.equals(tag, that.tag);
    }

    @Override
    public int hashCode() {
        return Objects.hash(router, code, tag);
    }

    /** The link, which {@link #parse(String)} reads back. */
    @Override
    public String toString() {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        router.linkParameters().forEach((name, value) -> query.add(name + "=" + value));
        tag().ifPresent(text -> query.add(TAG + "=" + text));
        return SCHEME + router.authority() + "/" + code() + query;
    }
}
