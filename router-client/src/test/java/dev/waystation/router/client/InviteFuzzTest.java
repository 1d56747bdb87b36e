package dev.waystation.router.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Any text is refused in one printable line, or gives an invite whose link and code read back. Fuzz it with {@code bin/fuzz Invite}. */
public final class InviteFuzzTest {
    private static final RouterAddress USUAL = RouterAddress.of("play.example", 1);

    InviteFuzzTest() {}

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Invite.txt")
    void holdsForTheKeptInputs(String base64) {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    public static void fuzzerTestOneInput(byte[] text) {
        Invite invite;
        try {
            invite = Invite.parse(new String(text, UTF_8), USUAL);
        } catch (IllegalArgumentException refused) {
            assertFalse(refused.getMessage().chars().anyMatch(Character::isISOControl));
            return;
        }
        assertEquals(invite, Invite.parse(invite.toString()));
        assertEquals(invite.code(), Invite.parse(invite.code(), USUAL).code());
    }
}
