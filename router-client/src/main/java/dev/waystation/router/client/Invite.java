package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.wire.Unicode;
import dev.waystation.router.client.internal.text.PastedText;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that a friend needs to {@linkplain Multiplayer#join(Invite) join} a session, its password aside: a router and a code.
 * Immutable. Whoever has the code can enter an unlisted session, so keep it and the link out of logs.
 */
public final class Invite {
    private static final String SCHEME = "waystation://";
    private static final String FORM = "an invite link looks like " + SCHEME + "host:port/K7QM-2XWD";
    private static final int MAX_CHARS = 8192;
    private static final String TAG = "tag";
    private static final String OR = "or";

    /** Keeps a link short enough for a chat. */
    private static final int MAX_ROUTERS_IN_LINK = 3;

    /** Those that a link must not lose. */
    private static final List<String> PARAMETERS = List.of("via", "path", "pin", TAG);

    private static final Pattern LINK = Pattern.compile("(?si)" + SCHEME + "([^/?]*+)/([^/?]++)/?(?:\\?(.*))?");
    private static final Pattern FIVE_GROUPS =
            Pattern.compile(fiveGroupsOf("[0-9A-Z]") + "|" + fiveGroupsOf("[0-9a-z]"));
    private static final Pattern PLAIN_TAG = Pattern.compile("[A-Za-z0-9_-]{1,128}");

    private final RouterAddress router;
    private final InviteCode code;
    private final @Nullable String tag;

    /** Whether the link names every router that the address stands for, and not just the first. */
    private final boolean linksAll;

    private Invite(RouterAddress router, InviteCode code, @Nullable String tag) {
        this(router, code, tag, false);
    }

    private Invite(RouterAddress router, InviteCode code, @Nullable String tag, boolean linksAll) {
        if (tag != null && !PLAIN_TAG.matcher(tag).matches()) {
            throw new IllegalArgumentException("an invite's tag is 1 to 128 ASCII letters, digits, - and _");
        }
        this.router = router;
        this.code = code;
        this.tag = tag;
        this.linksAll = linksAll;
    }

    /** For a session that can move within a fleet: its link names other routers too, and so outlives the first. */
    static Invite atAnyOf(RouterAddress routers, InviteCode code, @Nullable String tag) {
        RouterAddress linked = routers.each().stream()
                .filter(routers::canHaveAlternative)
                .limit(MAX_ROUTERS_IN_LINK)
                .reduce(RouterAddress::or)
                .orElse(routers);
        return new Invite(linked, code, tag, true);
    }

    /**
     * Finds the link in whatever a player pasted: it may have words, markup and punctuation around it.
     *
     * @throws IllegalArgumentException with a message for the player, which does not repeat the code
     */
    public static Invite parse(String link) {
        PastedText pasted = new PastedText(requireShort(link));
        List<String> found = pasted.links();
        Set<Invite> invites = new HashSet<>();
        for (String each : found.isEmpty() ? List.of(unwrap(link)) : found) {
            invites.add(parseLink(each));
        }
        // A link that a line break has parted from its parameters could be dialled without encryption.
        for (String name : found.isEmpty() ? List.<String>of() : PARAMETERS) {
            if (pasted.mentions(name + "=") && !new PastedText(found.toString()).mentions(name + "=")) {
                throw damagedAt(name);
            }
        }
        return theOnly(invites);
    }

    /**
     * Reads whatever a player typed or pasted: a link, or a bare code for the game's usual router. A code may be in any letter
     * case, with or without dashes and spaces, and with O for 0, I or L for 1, and U for V. Among other words it is found if it
     * is written as {@link #code} gives it.
     *
     * @throws IllegalArgumentException with a message for the player, which does not repeat the code
     */
    public static Invite parse(String linkOrCode, RouterAddress router) {
        PastedText pasted = new PastedText(requireShort(linkOrCode));
        List<String> found = pasted.codes();
        if (pasted.mentions("waystation:/") || (found.isEmpty() && linkOrCode.contains("/"))) {
            return parse(linkOrCode);
        }
        Set<Invite> invites = new HashSet<>();
        for (String code : found.isEmpty() || isOneLastingCode(linkOrCode) ? List.of(unwrap(linkOrCode)) : found) {
            invites.add(new Invite(router, InviteCode.parse(code), null));
        }
        return theOnly(invites);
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
        return new Invite(router, code, tag, linksAll);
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

    private static Invite parseLink(String link) {
        Matcher parts = LINK.matcher(link);
        if (!parts.matches()) {
            throw new IllegalArgumentException(FORM);
        }
        Map<String, String> parameters = parametersIn(parts.group(3));
        RouterAddress routers = RouterAddress.fromLink(parts.group(1), parameters);
        String others = parameters.get(OR);
        try {
            for (String other : others == null ? new String[0] : others.split("\\+", -1)) {
                routers = routers.or(routers.alternative(other));
            }
        } catch (IllegalArgumentException e) {
            throw (IllegalArgumentException) damagedAt(OR).initCause(e);
        }
        return atAnyOf(routers, InviteCode.parse(parts.group(2).replace("%20", " ")), parameters.get(TAG));
    }

    /** Typed with dashes in some places and spaces in others, so that a part of it looks like a short code. */
    private static boolean isOneLastingCode(String text) {
        return FIVE_GROUPS.matcher(unwrap(text)).matches();
    }

    /** Written out, since TeaVM miscounts a group that is repeated. */
    private static String fiveGroupsOf(String symbol) {
        return String.join("", Collections.nCopies(5, symbol + "{4}[ -]*+"));
    }

    private static Invite theOnly(Set<Invite> invites) {
        if (invites.size() > 1) {
            throw new IllegalArgumentException("that holds " + invites.size() + " different invites; copy only one");
        }
        return invites.iterator().next();
    }

    private static String requireShort(String text) {
        if (text.length() > MAX_CHARS) {
            throw new IllegalArgumentException("that is too long for an invite; " + FORM);
        }
        return text;
    }

    private static IllegalArgumentException damagedAt(String parameter) {
        return new IllegalArgumentException(
                "the link is damaged at " + Printable.quote(parameter) + ", or is from a later version; copy it again");
    }

    private static String unwrap(String text) {
        return Unicode.strip(text, Invite::isWrapping);
    }

    /** What a chat, a mail or a sentence puts around pasted text. */
    private static boolean isWrapping(int point) {
        return switch (Character.getType(point)) {
            case Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION -> true;
            default -> Unicode.isBlank(point) || "<>\"'`.,;!*|\u3001\u3002\uFF01\uFF0C".indexOf(point) >= 0;
        };
    }

    /** Skipping an unknown one could turn a link whose {@code pin} was mangled into one without encryption. */
    private static Map<String, String> parametersIn(@Nullable String query) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String parameter : query == null ? new String[0] : query.split("&", -1)) {
            String[] parts = parameter.split("=", 2);
            String name = parts[0].toLowerCase(Locale.ROOT);
            boolean known = PARAMETERS.contains(name) || name.equals(OR);
            if (parts.length < 2 || !known || parameters.put(name, parts[1]) != null) {
                throw damagedAt(parts[0]);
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
        List<String> query = new ArrayList<>();
        router.linkParameters().forEach((name, value) -> query.add(name + "=" + value));
        String others =
                router.each().stream().skip(1).map(RouterAddress::asAlternative).collect(Collectors.joining("+"));
        if (linksAll && !others.isEmpty()) {
            query.add(OR + "=" + others);
        }
        tag().ifPresent(text -> query.add(TAG + "=" + text));
        return SCHEME + router.authority() + "/" + code() + (query.isEmpty() ? "" : "?" + String.join("&", query));
    }
}
