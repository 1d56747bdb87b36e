package dev.waystation.it.web;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.util.Arrays;

/** The client's readers of what players type and send. Input and output are spelt in ASCII, so that WebDriver changes neither. */
enum Parser {
    LINK,
    LINK_OR_CODE,
    ADDRESS,
    TICKET,
    NAME,
    TEXT_TO_BYTES,
    BYTES_TO_TEXT,
    RECORD;

    /** Four digits for each char. */
    static String spell(String text) {
        StringBuilder hex = new StringBuilder();
        text.chars().forEach(unit -> hex.append(Integer.toHexString(0x10000 | unit), 1, 5));
        return hex.toString();
    }

    /** A parser of bytes takes the low byte of each char. */
    String answer(String hex) {
        char[] chars = new char[hex.length() / 4];
        byte[] bytes = new byte[chars.length];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) Integer.parseInt(hex.substring(4 * i, 4 * i + 4), 16);
            bytes[i] = (byte) chars[i];
        }
        StringBuilder ascii = new StringBuilder();
        for (char unit : outcome(new String(chars), bytes).toCharArray()) {
            ascii.append(unit >= ' ' && unit <= '~' ? String.valueOf(unit) : "<" + Integer.toHexString(unit) + ">");
        }
        return ascii.toString();
    }

    private String outcome(String text, byte[] bytes) {
        try {
            return "gives " + read(text, bytes);
        } catch (IllegalArgumentException e) {
            return "refuses: " + e.getMessage();
        } catch (IOException e) {
            return "refuses";
        }
    }

    private Object read(String text, byte[] bytes) throws IOException {
        return switch (this) {
            case LINK -> Invite.parse(text);
            case LINK_OR_CODE -> Invite.parse(text, RouterAddress.of("play.example", 1));
            case ADDRESS -> RouterAddress.parse(text);
            case TICKET -> Ticket.decode(text).encode();
            case NAME -> {
                Multiplayer.game("a").player(text);
                yield Printable.quote(text);
            }
            case TEXT_TO_BYTES -> Arrays.toString(Codec.text().encode(text));
            case BYTES_TO_TEXT -> Codec.text().decode(bytes);
            case RECORD -> Arrays.toString(BrowserGame.MESSAGES.encode(BrowserGame.MESSAGES.decode(bytes)));
        };
    }
}
