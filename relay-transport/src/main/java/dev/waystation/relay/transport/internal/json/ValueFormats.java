package dev.waystation.relay.transport.internal.json;

import static com.fasterxml.jackson.core.JsonToken.VALUE_NUMBER_INT;
import static com.fasterxml.jackson.core.JsonToken.VALUE_STRING;
import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.transport.HostOrder;
import java.io.IOException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Single values, by the rules of Go's JSON, in which reports were first written. They differ from Jackson's: nothing is
 * coerced from another type, a long is unsigned, a double is finite, and half a surrogate pair reads as U+FFFD.
 */
final class ValueFormats extends FormatModule {
    private static final String AN_ID = "a whole number from 0 to " + Long.toUnsignedString(-1);
    private static final String A_TIME = "a time such as \"2000-01-01T12:00:00Z\", in the years 0 to 9999";
    private static final Instant FIRST_TIME = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");
    /** RFC 3339 allows what the JDK's parser does not: over nine digits of a second, and an offset over 18 hours. */
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d)(?:(\\.\\d{1,9})\\d*+)?(?:Z|([+-])(\\d\\d:\\d\\d))");

    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    ValueFormats() {
        add(String.class, "", (text, out, nested) -> out.writeString(text), (in, nested) -> readText(in));
        add(boolean.class, false, (flag, out, nested) -> out.writeBoolean(flag), (in, nested) -> readFlag(in));
        add(int.class, 0, (number, out, nested) -> out.writeNumber(number), (in, nested) -> readInt(in));
        add(
                long.class,
                0L,
                (id, out, nested) -> out.writeNumber(Long.toUnsignedString(id)),
                (in, nested) -> readId(in));
        add(double.class, 0.0, (number, out, nested) -> writeDouble(number, out), (in, nested) -> readDouble(in));
        add(
                Instant.class,
                CraftReport.Rendezvous.NO_TIME,
                (time, out, nested) -> writeTime(time, out),
                (in, nested) -> readTime(in));
        add(
                GameBytes.class,
                GameBytes.EMPTY,
                (bytes, out, nested) -> out.writeBinary(bytes.toArray()),
                (in, nested) -> GameBytes.of(readBase64(in)));
        add(byte[].class, null, (bytes, out, nested) -> out.writeBinary(bytes), (in, nested) -> readBase64(in));
        addInLowerCase(Command.Step.class);
        addInLowerCase(Command.Verb.class);
        addInLowerCase(DockSnapshot.Flag.class);
        addInLowerCase(DockSnapshot.Leg.class);
        addInLowerCase(HubMessage.Status.class);
        addInLowerCase(HostOrder.Kind.class);
        addInLowerCase(Incident.Cause.class);
        addInLowerCase(Move.Kind.class);
        addInLowerCase(Refusal.Cause.class);
    }

    private <E extends Enum<E>> void addInLowerCase(Class<E> type) {
        add(
                type,
                null,
                (constant, out, nested) -> out.writeString(constant.name().toLowerCase(Locale.ROOT)),
                (in, nested) -> {
                    String word = readText(in);
                    try {
                        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
                    } catch (IllegalArgumentException e) {
                        throw new IllegalArgumentException("\"" + word + "\" is not known", e);
                    }
                });
    }

    private static String readText(JsonParser in) throws IOException {
        expect(in.hasToken(VALUE_STRING), "a string");
        return LONE_SURROGATE.matcher(in.getText()).replaceAll("\uFFFD");
    }

    private static boolean readFlag(JsonParser in) throws IOException {
        expect(in.currentToken().isBoolean(), "true or false");
        return in.getBooleanValue();
    }

    private static int readInt(JsonParser in) throws IOException {
        expect(
                in.hasToken(VALUE_NUMBER_INT) && in.getNumberType() == JsonParser.NumberType.INT,
                "a whole number of 32 bits");
        return in.getIntValue();
    }

    private static long readId(JsonParser in) throws IOException {
        expect(in.hasToken(VALUE_NUMBER_INT) && !in.getText().startsWith("-"), AN_ID);
        BigInteger id = in.getBigIntegerValue();
        expect(id.bitLength() <= Long.SIZE, AN_ID);
        return id.longValue();
    }

    private static double readDouble(JsonParser in) throws IOException {
        expect(in.currentToken().isNumeric() && Double.isFinite(in.getDoubleValue()), "a finite number");
        // Jackson reads "-0" as an integer, which has no sign.
        return in.getDoubleValue() == 0 && in.getText().startsWith("-") ? -0.0 : in.getDoubleValue();
    }

    private static void writeDouble(double number, JsonGenerator out) throws IOException {
        if (Double.compare(number, (int) number) == 0) {
            out.writeNumber((int) number);
        } else {
            out.writeNumber(number);
        }
    }

    private static byte[] readBase64(JsonParser in) throws IOException {
        expect(in.hasToken(VALUE_STRING), "base64");
        try {
            return Base64.getDecoder().decode(in.getText());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected base64", e);
        }
    }

    private static Instant readTime(JsonParser in) throws IOException {
        Matcher parts = TIME.matcher(in.getText());
        expect(in.hasToken(VALUE_STRING) && parts.matches(), A_TIME);
        try {
            LocalDateTime local = LocalDateTime.parse(parts.group(1) + (parts.group(2) == null ? "" : parts.group(2)));
            int offset =
                    parts.group(4) == null ? 0 : LocalTime.parse(parts.group(4)).toSecondOfDay();
            Instant time = local.toInstant(UTC).plusSeconds("-".equals(parts.group(3)) ? offset : -offset);
            expect(isInRange(time), A_TIME);
            return time;
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("expected " + A_TIME, e);
        }
    }

    private static void writeTime(Instant time, JsonGenerator out) throws IOException {
        if (!isInRange(time)) {
            throw new IllegalArgumentException(out.getOutputContext().getCurrentName() + " is " + time
                    + "; only the years 0 to 9999 can be written");
        }
        out.writeString(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(UTC)));
    }

    private static boolean isInRange(Instant time) {
        return !time.isBefore(FIRST_TIME) && !time.isAfter(LAST_TIME);
    }

    private static void expect(boolean holds, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("expected " + expected);
        }
    }
}
