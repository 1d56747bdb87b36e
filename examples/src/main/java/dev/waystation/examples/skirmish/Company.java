package dev.waystation.examples.skirmish;

import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Session;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The people in a session: how they are shown, and the commands about them, which work in the lobby and in a match. */
record Company(Context context, Session<Message> session) {
    static final String AVATAR = "avatar";
    static final String READY = "ready";
    static final int MAX_AVATAR_CHARS = 8;

    /** A name with its avatar. Another game could send any text, so a long one is left out. */
    static String label(Member member) {
        String avatar = member.properties().getOrDefault(AVATAR, "");
        return avatar.isEmpty() || !fitsAvatar(avatar) ? member.name() : member.name() + " " + avatar;
    }

    static boolean fitsAvatar(String text) {
        return text.codePointCount(0, text.length()) <= MAX_AVATAR_CHARS;
    }

    static boolean isReady(Member member) {
        return member.properties().containsKey(READY);
    }

    static String farewell(Member member, LeaveReason reason) {
        return member.name()
                + switch (reason) {
                    case REMOVED -> " was removed.";
                    case BANNED -> " was banned.";
                    case TIMED_OUT -> " did not come back in time.";
                    case TOO_SLOW -> " could not keep up, and is gone.";
                    case LOST -> " has lost the connection for good.";
                    default -> " has left.";
                };
    }

    /** Returns false for any other command. A refusal arrives as an event. */
    boolean obey(String verb, String rest) {
        switch (verb) {
            case "who" -> showMembers();
            case "invite" -> showInvite();
            case "ping" -> showRoundTrip();
            case AVATAR -> setAvatar(rest);
            case "kick" -> named(rest).ifPresent(member -> session.remove(member.id(), "the host removed you"));
            case "ban" -> named(rest).ifPresent(member -> session.ban(member.id(), "the host banned you"));
            default -> {
                return false;
            }
        }
        return true;
    }

    void showMembers() {
        context.say(session.members().stream().map(Company::describe).collect(Collectors.joining(", ", "Here: ", ".")));
    }

    void showInvite() {
        context.say(session.invite()
                .map(context.plan().door()::forFriends)
                .map(invite -> "Friends can join with the code " + invite.code() + ", or with " + invite)
                .orElse("This router has no invites. Friends find the game in the list."));
    }

    Optional<Member> named(String name) {
        List<Member> alike = session.members().stream()
                .filter(member -> member.name().equalsIgnoreCase(name))
                .toList();
        Optional<Member> meant = alike.stream()
                .filter(member -> alike.size() == 1 || member.name().equals(name))
                .findFirst();
        if (meant.isEmpty()) {
            context.say("Nobody here has that name. Type who to see them.");
        }
        return meant;
    }

    private void showRoundTrip() {
        context.say(session.roundTrip()
                .map(time -> String.format(Locale.ROOT, "To the router and back takes %.1f ms.", time.toNanos() / 1e6))
                .orElse("There is no measurement yet; orion2re's router gives none."));
    }

    private void setAvatar(String avatar) {
        if (fitsAvatar(avatar) && avatar.indexOf('\0') < 0) {
            session.setPlayerProperties(Map.of(AVATAR, avatar));
        } else {
            context.say("An avatar has at most " + MAX_AVATAR_CHARS + " characters, such as :-) or an emoji.");
        }
    }

    private static String describe(Member member) {
        return label(member)
                + (member.isOwner() ? " (host)" : "")
                + (isReady(member) ? " (ready)" : "")
                + (member.isAway() ? " (away)" : "");
    }
}
