package dev.waystation.router.admin.internal.router;

import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.service.RouterAdmin;
import io.netty.util.NetUtil;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** What an operator typed to find a session or a player, read in every way that it could be meant. */
final class SessionSearch {
    private final String text;
    private final Optional<AddressRange> range;
    private final OptionalInt invited;

    SessionSearch(String typed, RouterAdmin router) {
        this.text = fold(typed.strip());
        this.range = rangeOf(text);
        // Of a whole link, the code is the last part of the path.
        String code = typed.replaceFirst("[?#].*", "").replaceFirst(".*/", "");
        this.invited = code.isBlank() ? OptionalInt.empty() : router.sessionWithCode(code);
    }

    boolean finds(SessionStatus session) {
        return text.isEmpty()
                || isId(session.id())
                || invited.equals(OptionalInt.of(session.id()))
                || fold(session.name()).contains(text)
                || fold(session.build()).contains(text)
                || session.members().stream().anyMatch(this::finds);
    }

    boolean finds(SessionStatus.Member member) {
        return !text.isEmpty()
                && (isId(member.id())
                        || fold(member.name()).contains(text)
                        || hasAccount(member)
                        || NetUtil.toAddressString(member.address()).startsWith(text)
                        || range.filter(wanted -> wanted.contains(member.address()))
                                .isPresent());
    }

    /** Not by any part, since the digits of a key's account would match most searches for an id. */
    private boolean hasAccount(SessionStatus.Member member) {
        return text.contains(":") && fold(member.account().orElse("")).startsWith(text);
    }

    private boolean isId(int id) {
        String digits = Integer.toUnsignedString(id);
        return text.equals(digits) || text.equals("#" + digits);
    }

    /** The log shows an address with its port, and that is what gets pasted. */
    private static Optional<AddressRange> rangeOf(String text) {
        try {
            return Optional.of(
                    AddressRange.parse(text.replaceFirst("^(?:([0-9.]+):[0-9]+|\\[(.*)](?::[0-9]+)?)$", "$1$2")));
        } catch (IllegalArgumentException noRange) {
            return Optional.empty();
        }
    }

    private static String fold(String words) {
        return Normalizer.normalize(words, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }
}
