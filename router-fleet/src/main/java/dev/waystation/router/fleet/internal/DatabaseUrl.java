package dev.waystation.router.fleet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.util.DriverDataSource;
import java.net.URLDecoder;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** A JDBC URL whose parameters travel apart from it, since the driver repeats a URL in its errors and its log. */
public final class DatabaseUrl {
    private static final String FORM =
            "the database's URL must look like jdbc:postgresql://HOST:PORT/NAME?user=USER&password=PASSWORD";
    private static final Pattern URL = Pattern.compile("(jdbc:postgresql:[^?@;&=\\s]*)(?:\\?(.*))?");
    private static final Pattern PARAMETER = Pattern.compile("(\\w*)(?:=(.*))?");

    private final String place;
    private final Properties parameters = new Properties();

    private DatabaseUrl(String place) {
        this.place = place;
        parameters.setProperty("ApplicationName", "waystation router");
        parameters.setProperty("connectTimeout", "5");
        parameters.setProperty("socketTimeout", "5");
    }

    /** No error quotes the text, since a password may be anywhere in a URL that is malformed. */
    public static DatabaseUrl parse(String text) {
        Matcher parts = URL.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(FORM);
        }
        DatabaseUrl url = new DatabaseUrl(parts.group(1));
        if (parts.group(2) != null) {
            Pattern.compile("&").splitAsStream(parts.group(2)).forEach(url::set);
        }
        try {
            DriverManager.getDriver(url.place);
        } catch (SQLException unreadable) {
            throw new IllegalArgumentException(FORM, unreadable);
        }
        return url;
    }

    /** A pool that is given the parameters themselves lists them in its debug log, {@code sslpassword} included. */
    DataSource dataSource() {
        return new DriverDataSource(place, null, parameters, null, null);
    }

    /** Without the parameters. */
    @Override
    public String toString() {
        return place;
    }

    private void set(String parameter) {
        Matcher pair = PARAMETER.matcher(parameter);
        if (!pair.matches()) {
            throw new IllegalArgumentException(FORM + ", with any & in a value written as %26");
        }
        parameters.setProperty(pair.group(1), pair.group(2) == null ? "" : decode(pair.group(2)));
    }

    private static String decode(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException quotesTheValue) {
            throw new IllegalArgumentException("the database's URL has a % that starts no escape; write it as %25");
        }
    }
}
