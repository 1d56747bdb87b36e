package dev.waystation.relay.transport.json;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Times as reports carry them. The JDK's parsers are both laxer (no seconds, a small z) and stricter (nine digits). */
final class Rfc3339 {
    static final String EXPECTED = "a time such as \"2000-01-01T12:00:00Z\", in the years 0 to 9999";

    private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");
    private static final String DATE_AND_TIME = "####-##-##T##:##:##";
    private static final String OFFSET = "##:##";

    private Rfc3339() {}

    /** In UTC, without trailing zeros. */
    static String format(String field, Instant time) {
        if (!isInRange(time)) {
            throw new IllegalArgumentException(field + " is " + time + "; only the years 0 to 9999 can be written");
        }
        String text = time.toString();
        int end = text.length() - 1;
        boolean hasFraction = end > DATE_AND_TIME.length();
        while (hasFraction && text.charAt(end - 1) == '0') {
            end--;
        }
        return text.substring(0, end) + 'Z';
    }

    static Instant parse(String text) {
        require(matches(text, 0, DATE_AND_TIME));
        int at = DATE_AND_TIME.length();
        int nanos = 0;
        if (matches(text, at, ".#")) {
            at++;
            for (int weight = 100_000_000; matches(text, at, "#"); weight /= 10) {
                nanos += weight * number(text, at++, 1);
            }
        }
        Instant time = LocalDateTime.of(
                        number(text, 0, 4),
                        number(text, 5, 2),
                        number(text, 8, 2),
                        number(text, 11, 2),
                        number(text, 14, 2),
                        number(text, 17, 2),
                        nanos)
                .toInstant(ZoneOffset.UTC)
                .minusSeconds(offsetSeconds(text.substring(at)));
        require(isInRange(time));
        return time;
    }

    private static int offsetSeconds(String zone) {
        if (zone.equals("Z")) {
            return 0;
        }
        require(zone.length() == 1 + OFFSET.length() && matches(zone, 1, OFFSET));
        int hours = number(zone, 1, 2);
        int minutes = number(zone, 4, 2);
        require((zone.startsWith("+") || zone.startsWith("-")) && hours < 24 && minutes < 60);
        return (zone.startsWith("-") ? -60 : 60) * (hours * 60 + minutes);
    }

    private static boolean isInRange(Instant time) {
        return !time.isBefore(FIRST) && !time.isAfter(LAST);
    }

    /** In a pattern, # is a digit. */
    private static boolean matches(String text, int start, String pattern) {
        if (start + pattern.length() > text.length()) {
            return false;
        }
        for (int i = 0; i < pattern.length(); i++) {
            char found = text.charAt(start + i);
            if (pattern.charAt(i) == '#' ? found < '0' || found > '9' : found != pattern.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int number(String text, int start, int digits) {
        return Integer.parseInt(text, start, start + digits, 10);
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new DateTimeException("expected " + EXPECTED);
        }
    }
}
