package dev.waystation.protocol.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.Unicode;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The name of a session that can be read aloud, in Crockford's base 32. A router draws short ones, and a lasting one
 * follows from a key. They differ in length, so neither can take the place of the other.
 */
public final class InviteCode {
    private static final int SHORT_SYMBOLS = 8;

    /** 100 bits, so that nobody can try keys until one has the code of somebody else's. */
    private static final int LASTING_SYMBOLS = 20;

    private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final int SYMBOL_BITS = 5;
    private static final int GROUP_SYMBOLS = 4;

    // What people mistake for a symbol, and what a Cyrillic or Greek keyboard gives for one that looks the same.
    private static final String LOOK_ALIKES = "OILU" + "İ" + "АВСЕНКМОРТХУІ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
    private static final String MEANT = "011V" + "1" + "ABCEHKM0PTXY1" + "ABEZH1KMN0PTYX";

    private final SecretBytes symbols;

    private InviteCode(String symbols) {
        this.symbols = SecretBytes.of(symbols.getBytes(US_ASCII));
    }

    /** The short code that the lowest 40 of these bits spell. */
    public static InviteCode drawn(long randomBits) {
        return spell(
                ByteBuffer.allocate(Long.BYTES)
                        .putLong(randomBits << (Long.SIZE - SHORT_SYMBOLS * SYMBOL_BITS))
                        .array(),
                SHORT_SYMBOLS);
    }

    public static InviteCode lasting(SecretBytes digest) {
        return spell(digest.bytes(), LASTING_SYMBOLS);
    }

    /**
     * Reads a code as people type it.
     *
     * @throws IllegalArgumentException with words for the player, which do not repeat the code
     */
    public static InviteCode parse(String text) {
        String typed = Unicode.replace(Unicode.toNfkc(text), InviteCode::isSeparator, "")
                .toUpperCase(Locale.ROOT);
        StringBuilder symbols = new StringBuilder();
        typed.codePoints().forEach(letter -> symbols.append(symbolFor(letter)));
        if (!isCodeLength(symbols.length())) {
            throw new IllegalArgumentException("an invite code has " + SHORT_SYMBOLS + " letters and digits, or "
                    + LASTING_SYMBOLS + " if it is a lasting one; this has " + symbols.length());
        }
        return new InviteCode(symbols.toString());
    }

    /** The wire has only the plain form. */
    public static InviteCode read(PayloadReader in) throws PayloadException {
        String symbols = new String(in.sizedBytes(LASTING_SYMBOLS), US_ASCII);
        if (!isCodeLength(symbols.length()) || symbols.chars().anyMatch(symbol -> ALPHABET.indexOf(symbol) < 0)) {
            throw new PayloadException(
                    "an invite code is " + SHORT_SYMBOLS + " or " + LASTING_SYMBOLS + " symbols of " + ALPHABET);
        }
        return new InviteCode(symbols);
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.sizedBytes(symbols.bytes());
    }

    public boolean isLasting() {
        return symbols.bytes().length == LASTING_SYMBOLS;
    }

    /** In groups of four, as in {@code K7QM-2XWD}. */
    public String text() {
        StringBuilder text = new StringBuilder(new String(symbols.bytes(), US_ASCII));
        for (int at = text.length() - GROUP_SYMBOLS; at > 0; at -= GROUP_SYMBOLS) {
            text.insert(at, '-');
        }
        return text.toString();
    }

    /** Any kind of dash or space, as chat programs and word processors put in their own. */
    private static boolean isSeparator(int point) {
        return Unicode.isBlank(point)
                || Character.getType(point) == Character.DASH_PUNCTUATION
                || point == '\u2212'
                || point == '_';
    }

    private static boolean isCodeLength(int length) {
        return length == SHORT_SYMBOLS || length == LASTING_SYMBOLS;
    }

    private static char symbolFor(int letter) {
        if (ALPHABET.indexOf(letter) >= 0) {
            return (char) letter;
        }
        int lookAlike = LOOK_ALIKES.indexOf(letter);
        if (lookAlike < 0) {
            throw new IllegalArgumentException("an invite code has only letters and digits, and this has "
                    + Printable.quote(new String(Character.toChars(letter))));
        }
        return MEANT.charAt(lookAlike);
    }

    private static InviteCode spell(byte[] bits, int length) {
        StringBuilder symbols = new StringBuilder();
        for (int bit = 0; symbols.length() < length; bit += SYMBOL_BITS) {
            int window = ByteBuffer.wrap(bits).getChar(bit / Byte.SIZE);
            int shift = Character.SIZE - SYMBOL_BITS - bit % Byte.SIZE;
            symbols.append(ALPHABET.charAt((window >> shift) % ALPHABET.length()));
        }
        return new InviteCode(symbols.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InviteCode that && symbols.equals(that.symbols);
    }

    @Override
    public int hashCode() {
        return symbols.hashCode();
    }

    /** Not the code, which is all that guards an unlisted session. */
    @Override
    public String toString() {
        return symbols.toString();
    }
}
