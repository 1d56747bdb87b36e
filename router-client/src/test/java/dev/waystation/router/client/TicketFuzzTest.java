package dev.waystation.router.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Base64;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Any text is refused in one printable line with no secret in it, or gives a ticket that reads back. Fuzz it with {@code bin/fuzz Ticket}. */
public final class TicketFuzzTest {
    private static final Pattern SECRET = Pattern.compile("\\p{XDigit}{12}");

    TicketFuzzTest() {}

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Ticket.txt")
    void holdsForTheKeptInputs(String base64) {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    public static void fuzzerTestOneInput(byte[] text) {
        Ticket ticket;
        try {
            ticket = Ticket.decode(new String(text, UTF_8));
        } catch (IllegalArgumentException refused) {
            for (Throwable told = refused; told != null; told = told.getCause()) {
                assertFalse(told.getMessage().chars().anyMatch(Character::isISOControl));
                assertFalse(SECRET.matcher(told.getMessage()).find(), told.getMessage());
            }
            return;
        }
        Ticket again = Ticket.decode(ticket.encode());
        assertEquals(ticket.secret, again.secret);
        assertEquals(ticket.router(), again.router());
    }
}
