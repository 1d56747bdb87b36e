package dev.waystation.it.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.AgainstEachRelease;
import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Release;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names that scripts and dashboards rely on. Commands, options, keys and metrics are read off a running program.
 * No program lists its routes or all of its variables, so it is asked for those in {@code released-names.txt}.
 */
class NamesCompatibilityTest {
    private static final Path LIST = Path.of("src/test/resources/released-names.txt");
    private static final String TOKEN = "0123456789abcdef";

    @AgainstEachRelease
    void everyNameOfTheReleaseAndOfTheListStillExists(Release release) throws Exception {
        Set<String> missing = namesOf(release.classPath());
        missing.addAll(listed("").toList());

        missing.removeAll(namesOf(Project.CLASS_PATH));

        assertThat(missing).as("the names that this build lacks").isEmpty();
    }

    private static Set<String> namesOf(String classPath) throws Exception {
        Set<String> names = new TreeSet<>();
        addCommandsAndOptions(classPath, names);
        addSettings(classPath, names);
        for (String command : List.of("relay", "chat")) {
            find("WAYSTATION_\\w+", Commands.run(waystation(classPath, command, "--help")))
                    .forEach(variable -> names.add("variable " + command + " " + variable.group()));
        }
        addRoutesAndMetrics(classPath, names);
        return names;
    }

    /** The completion script has a function for each command, which starts with its options. */
    private static void addCommandsAndOptions(String classPath, Set<String> names) throws IOException {
        String script = Commands.run(waystation(classPath, "completion"));
        find("(?s)function _picocli_(\\w+)\\(\\).*?flag_opts=(.*?arg_opts=[^\n]*)", script)
                .forEach(function -> {
                    String command = function.group(1).replace('_', ' ');
                    names.add("command " + command);
                    find("'(-[\\w-]+)'", function.group(2))
                            .forEach(option -> names.add("option " + command + " " + option.group(1)));
                });
    }

    /** Each variable is misspelt, so that it changes no setting. The router then suggests the right name if it knows it. */
    private static void addSettings(String classPath, Set<String> names) throws IOException {
        ProcessBuilder check = waystation(classPath, "serve", "--check-config");
        listed("variable serve ").forEach(variable -> check.environment().put(variable + "X", "1"));
        String output = Commands.run(check);

        find("did you mean (WAYSTATION_\\w+)", output).forEach(hint -> names.add("variable serve " + hint.group(1)));
        find("(?m)^(?:# )?([a-z-]+) (?:=|is not set)", output).forEach(key -> names.add("key " + key.group(1)));
    }

    private static void addRoutesAndMetrics(String classPath, Set<String> names) throws Exception {
        int port = Ports.free();
        Log log = new Log();
        Object[] arguments = {"serve", "--host=127.0.0.1", "--port=0", "--admin-port=" + port, "--admin-token=" + TOKEN
        };
        Program router = new Program("router", log, classPath, List.of(), Waystation.class, arguments).start();
        try {
            log.await(0, "the admin port", lines -> lines.stream().anyMatch(line -> line.contains("status page")));
            assertThat(exists(port, "POST /api/unheard-of")).isFalse();
            for (String route : listed("route ").toList()) {
                if (exists(port, route)) {
                    names.add("route " + route);
                }
            }
            HttpURLConnection scrape = request(port, "GET /metrics");
            scrape.setRequestProperty("Authorization", "Bearer " + TOKEN);
            String metrics = new String(scrape.getInputStream().readAllBytes(), UTF_8);
            find("(?m)^\\w+(\\{reason=\"\\w+\"})?", metrics).forEach(series -> names.add("metric " + series.group()));
        } finally {
            router.discard();
        }
    }

    /** It sends no token, so no action is carried out. */
    private static boolean exists(int port, String route) throws IOException {
        int status = request(port, route).getResponseCode();
        return status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_UNAUTHORIZED;
    }

    private static HttpURLConnection request(int port, String route) throws IOException {
        String[] methodAndPath = route.split(" ", 2);
        HttpURLConnection request = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + methodAndPath[1])
                .toURL()
                .openConnection(Proxy.NO_PROXY);
        request.setRequestMethod(methodAndPath[0]);
        return request;
    }

    private static ProcessBuilder waystation(String classPath, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Commands.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-cp", classPath, Waystation.class.getName());
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    /** The rest of each line of the list that starts so. */
    private static Stream<String> listed(String start) throws IOException {
        return Files.readAllLines(LIST).stream()
                .filter(line -> line.startsWith(start) && !line.startsWith("#"))
                .map(line -> line.substring(start.length()));
    }

    private static Stream<MatchResult> find(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }
}
