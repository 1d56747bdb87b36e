package dev.waystation.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a PostgreSQL database is, from a JDBC URL or from the {@code postgres://} form that hosting services give. The parameters
 * travel apart from the address, since the driver repeats a URL in its errors and its log.
 */
public final class PostgresUrl {
    public static final String FORM = "the database's URL must look like"
            + " jdbc:postgresql://HOST:PORT/NAME?user=USER&password=PASSWORD or postgres://USER:PASSWORD@HOST:PORT/NAME";

    private static final String QUERY = "(?:\\?(?<query>.*))?";
    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::[0-9]{1,5})?";
    private static final Pattern JDBC = Pattern.compile("(?<address>jdbc:postgresql:[^?@;&=\\s]*)" + QUERY);
    private static final Pattern LIBPQ =
            Pattern.compile("postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?" + "(?<hosts>" + HOST
                    + "(?:," + HOST + ")*)(?<name>/[^?@;&=\\s]*)?" + QUERY);
    private static final Pattern PARAMETER = Pattern.compile("([\\w.-]*)(?:=(.*))?");

    /** The driver ignores a name that it does not know. Its other common ones, such as {@code sslmode}, are libpq's too. */
    private static final Map<String, String> DRIVER_NAMES = Map.of(
            "application_name", "ApplicationName",
            "channel_binding", "channelBinding",
            "connect_timeout", "connectTimeout",
            "gssencmode", "gssEncMode",
            "schema", "currentSchema",
            "search_path", "currentSchema",
            "sslnegotiation", "sslNegotiation");

    private final String address;
    private final Map<String, String> parameters = new LinkedHashMap<>();

    private PostgresUrl(String address) {
        this.address = address;
    }

    /** No error quotes the text, since a password may be anywhere in a URL that is malformed. */
    public static PostgresUrl parse(String text) {
        Matcher jdbc = JDBC.matcher(text.strip());
        if (jdbc.matches()) {
            PostgresUrl url = new PostgresUrl(jdbc.group("address"));
            url.readQuery(jdbc.group("query"), name -> name, PostgresUrl::decode);
            return url;
        }
        Matcher libpq = LIBPQ.matcher(text.strip());
        if (!libpq.matches()) {
            throw new IllegalArgumentException(FORM + ", with any / or ? in a password written as %2F or %3F");
        }
        PostgresUrl url = new PostgresUrl(
                "jdbc:postgresql://" + libpq.group("hosts") + Objects.requireNonNullElse(libpq.group("name"), "/"));
        UnaryOperator<String> keepingPlus = value -> decode(value.replace("+", "%2B"));
        for (String part : new String[] {"user", "password"}) {
            if (libpq.group(part) != null) {
                url.parameters.put(part, keepingPlus.apply(libpq.group(part)));
            }
        }
        url.readQuery(libpq.group("query"), name -> DRIVER_NAMES.getOrDefault(name, name), keepingPlus);
        return url;
    }

    /** A JDBC URL without parameters, and so without secrets. */
    public String address() {
        return address;
    }

    /** The URL's parameters, laid over these defaults. Unless either says otherwise, only a primary is connected to. */
    public Properties properties(Map<String, String> defaults) {
        Properties properties = new Properties();
        properties.setProperty("targetServerType", "primary");
        properties.setProperty(
                "hostRecheckSeconds", "1"); // The driver would remember for ten which host was the primary.
        properties.setProperty("connectTimeout", "5");
        properties.putAll(defaults);
        properties.putAll(parameters);
        return properties;
    }

    /** What to add to the message of an error with this SQLSTATE, which may be nothing. */
    public static String adviceOn(@Nullable String sqlState) {
        return "42501".equals(sqlState)
                ? "; the role needs GRANT CREATE ON SCHEMA to make or upgrade the tables, and otherwise the right to read and"
                        + " write them"
                : "";
    }

    @Override
    public String toString() {
        return address;
    }

    private void readQuery(@Nullable String query, UnaryOperator<String> rename, UnaryOperator<String> decode) {
        for (String parameter : query == null ? new String[0] : query.split("&", -1)) {
            Matcher pair = PARAMETER.matcher(parameter);
            if (!pair.matches()) {
                throw new IllegalArgumentException(FORM + ", with any & in a value written as %26");
            }
            parameters.put(rename.apply(pair.group(1)), decode.apply(Objects.requireNonNullElse(pair.group(2), "")));
        }
    }

    private static String decode(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException quotesTheValue) {
            throw new IllegalArgumentException("the database's URL has a % that starts no escape; write it as %25");
        }
    }
}
