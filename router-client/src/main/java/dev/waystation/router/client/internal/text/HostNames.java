package dev.waystation.router.client.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What counts as a host name or an IP address. Nothing here looks one up. */
public final class HostNames {
    private static final int MAX_CHARS = 254;
    private static final Pattern NAME =
            Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_-]*(\\.[A-Za-z0-9_][A-Za-z0-9_-]*)*\\.?");
    private static final Pattern NUMERIC = Pattern.compile("[0-9.]+");
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(String.join("\\.", OCTET, OCTET, OCTET, OCTET));
    private static final Pattern IPV6 = Pattern.compile("([0-9A-Fa-f:.]+)(%[\\w.-]+)?");

    // Not left to java.net.URI, which judges otherwise under TeaVM.
    private static final Pattern ENDS_IN_IPV4 = Pattern.compile(":" + IPV4.pattern() + "$");
    private static final Pattern IPV6_GROUP = Pattern.compile("[0-9A-Fa-f]{1,4}");
    private static final int IPV6_GROUPS = 8;

    private HostNames() {}

    public static boolean isValid(String host) {
        if (host.length() > MAX_CHARS) {
            return false;
        }
        if (host.indexOf(':') >= 0) {
            return isIpv6(host);
        }
        // The JDK would read "47800" or "192.168.1" as an address that nobody meant.
        return (NUMERIC.matcher(host).matches() ? IPV4 : NAME).matcher(host).matches();
    }

    /** The zone of an IPv6 address names an interface, whose letter case matters. */
    public static String normalize(String host) {
        return host.indexOf('%') < 0 ? host.toLowerCase(Locale.ROOT) : host;
    }

    private static boolean isIpv6(String host) {
        Matcher parts = IPV6.matcher(host);
        if (!parts.matches()) {
            return false;
        }
        String[] halves =
                ENDS_IN_IPV4.matcher(parts.group(1)).replaceFirst(":0:0").split("::", -1);
        List<String> groups = new ArrayList<>();
        for (String half : halves) {
            groups.addAll(half.isEmpty() ? List.of() : List.of(half.split(":", -1)));
        }
        return groups.stream().allMatch(group -> IPV6_GROUP.matcher(group).matches())
                && (halves.length == 1
                        ? groups.size() == IPV6_GROUPS
                        : halves.length == 2 && groups.size() < IPV6_GROUPS);
    }
}
