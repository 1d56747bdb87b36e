package dev.waystation.it.compatibility;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.AgainstEachRelease;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Release;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** In each game one client is a release's and the other this build's. Ada hosts over TCP, and Ben joins over WebSocket. */
class WireCompatibilityTest {
    private static final String NEW = Project.CLASS_PATH;

    private final Log log = new Log();
    private final List<Program> programs = new ArrayList<>();
    private int port;
    private int webSocketPort;
    private Program ada;
    private Program ben;

    @TempDir
    Path folder;

    @BeforeEach
    void choosePorts() throws IOException {
        port = Ports.free();
        webSocketPort = Ports.free();
    }

    @AfterEach
    void endProcesses() {
        programs.forEach(Program::discard);
    }

    @AgainstEachRelease
    void eitherClientHostsTheOtherOnTheNewRouter(Release release) throws Exception {
        startRouter(NEW);
        playWholeGame(release.classPath(), NEW);
        playWholeGame(NEW, release.classPath());
    }

    @AgainstEachRelease
    void eitherClientHostsTheOtherOnTheOldRouter(Release release) throws Exception {
        startRouter(release.classPath());
        playWholeGame(release.classPath(), NEW);
        playWholeGame(NEW, release.classPath());
    }

    @AgainstEachRelease
    void aGamePlaysOnWhenTheNewRouterTakesUpTheStateOfTheOld(Release release) throws Exception {
        Program oldRouter = startRouter(release.classPath());
        int start = meet(release.classPath(), NEW);
        exchange(start, 30);

        // Some of these are on their way, or in the router's hands, when it stops.
        bothSendUpTo(start, 300);
        oldRouter.stop();
        log.awaitLine(start, "Ada: interrupted");
        log.awaitLine(start, "Ben: interrupted");
        bothSendUpTo(start, 330);
        startRouter(NEW);

        exchange(start, 360);
        finish(start);
    }

    private Program startRouter(String classPath) throws Exception {
        int start = log.end();
        Program router = start(
                "router",
                classPath,
                Waystation.class,
                "serve",
                "--host=127.0.0.1",
                "--port=" + port,
                "--ws-port=" + webSocketPort,
                "--state=" + folder.resolve("state"));
        log.await(start, "the router", lines -> lines.stream().anyMatch(line -> line.contains("listening on TCP")));
        return router;
    }

    private void playWholeGame(String hostClassPath, String guestClassPath) throws Exception {
        int start = meet(hostClassPath, guestClassPath);
        exchange(start, 30);
        finish(start);
    }

    /** Returns the place in the log at which the game starts. */
    private int meet(String hostClassPath, String guestClassPath) throws Exception {
        int start = log.end();
        ada = start("Ada", hostClassPath, ScriptedPlayer.class, "Ada", "127.0.0.1:" + port);
        String code = log.awaitLine(start, "Ada: code ");
        ben = start("Ben", guestClassPath, ScriptedPlayer.class, "Ben", "ws://127.0.0.1:" + webSocketPort, code);
        log.awaitLine(start, "Ada: meets Ben");
        return start;
    }

    private void exchange(int start, int total) throws Exception {
        bothSendUpTo(start, total);
        log.awaitLine(start, "Ada: has " + total + " from Ben");
        log.awaitLine(start, "Ben: has " + total + " from Ada");
    }

    private void bothSendUpTo(int start, int total) throws Exception {
        ada.tell("send " + total);
        ben.tell("send " + total);
        log.awaitLine(start, "Ada: sent " + total);
        log.awaitLine(start, "Ben: sent " + total);
    }

    /** Each player uses an owner's powers on the other. */
    private void finish(int start) throws Exception {
        ada.tell("set map delta");
        log.awaitLine(start, "Ben: properties {map=delta}");
        ada.tell("promote");
        log.awaitLine(start, "Ben: owner Ben");
        ben.tell("remove");
        log.awaitLine(start, "Ada: closed REMOVED");
        log.awaitLine(start, "Ben: loses Ada");
        ada.discard();
        ben.discard();
    }

    private Program start(String name, String classPath, Class<?> main, Object... arguments) throws IOException {
        Program program = new Program(name, log, classPath, List.of(), main, arguments);
        programs.add(program);
        return program.start();
    }
}
