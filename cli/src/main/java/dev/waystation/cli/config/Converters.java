package dev.waystation.cli.config;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Limit;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, and says what is accepted when it cannot. */
public final class Converters {
    private Converters() {}

    /** Makes the message of a library that refuses a value the whole of the explanation. */
    public static <T> T explained(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    public static final class Address implements ITypeConverter<RouterAddress> {
        @Override
        public RouterAddress convert(String text) {
            return explained(() -> RouterAddress.parse(text));
        }
    }

    public static final class Range implements ITypeConverter<AddressRange> {
        @Override
        public AddressRange convert(String text) {
            return explained(() -> AddressRange.parse(text));
        }
    }

    public static final class Time implements ITypeConverter<Duration> {
        private static final Duration LONGEST = Duration.ofDays(1);

        @Override
        public Duration convert(String text) {
            Duration time = Duration.ofMillis(explained(() -> Quantities.parse(text, Limit.Unit.MILLISECONDS)));
            if (time.isZero() || time.compareTo(LONGEST) > 0) {
                throw new TypeConversionException("'" + text + "' is out of range; use 1ms to 24h");
            }
            return time;
        }
    }

    /** A time without bounds of its own, or a bare 0. */
    public static final class TimeOrZero implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return text.equals("0")
                    ? Duration.ZERO
                    : Duration.ofMillis(explained(() -> Quantities.parse(text, Limit.Unit.MILLISECONDS)));
        }
    }

    public static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("0*[1-9][0-9]{0,8}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999999");
            }
            return Integer.valueOf(text);
        }
    }

    public static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 0xFFFF) {
                throw new TypeConversionException(
                        "'" + text + "' is not a port; use 1 to 65535, or 0 for any free one");
            }
            return Integer.valueOf(text);
        }
    }

    /** Never asks DNS, whose answer could differ at the next start. */
    public static final class LocalAddress implements ITypeConverter<InetAddress> {
        private static final Pattern IPV4 = Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}");

        @Override
        public InetAddress convert(String text) {
            String address = text.strip();
            if (address.equals("localhost")) {
                return InetAddress.getLoopbackAddress();
            }
            try {
                if (IPV4.matcher(address).matches()) {
                    return InetAddress.getByName(address);
                }
                if (address.contains(":")) {
                    return InetAddress.getByName(address.startsWith("[") ? address : "[" + address + "]");
                }
            } catch (UnknownHostException e) {
                throw notAnAddress(text);
            }
            throw notAnAddress(text);
        }

        private static TypeConversionException notAnAddress(String text) {
            return new TypeConversionException("'" + text + "' is not an IP address, such as 192.168.1.20 or ::1");
        }
    }
}
