package dev.waystation.it.orbits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.orbits.Main;
import dev.waystation.examples.orbits.save.SaveFile;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Program;
import dev.waystation.router.client.Invite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrbitsProcessTest {
    private final Log log = new Log();
    private final List<Program> programs = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void endProcesses() {
        programs.forEach(Program::discard);
    }

    @Test
    void scriptsHostAndJoinWithoutAwtAndSaveWhenToldToStop() throws Exception {
        Program ada = bot("Ada", "--host", "--address=127.0.0.1");
        String invite = log.awaitLine(0, "Ada: Invite: ");
        Program ben = bot("Ben", "--join=" + invite, "--company=1");
        log.awaitLine(0, "Ada: You are in orbit.");
        log.awaitLine(0, "Ben: You are in orbit.");

        ada.stop();
        log.awaitLine(0, "Ben: The hub cannot be reached");
        ben.stop();

        Path saves = folder.resolve("worlds").resolve(Invite.parse(invite).tag().orElseThrow());
        for (String name : List.of("Ada", "Ben")) {
            assertThat(SaveFile.read(saves.resolve(name + ".save"))
                            .orElseThrow()
                            .time())
                    .isAfter(Save.DAWN);
            assertThat(Files.readAllLines(folder.resolve(name + ".classes")))
                    .anyMatch(line -> line.contains("orbits.flight.ScriptedPilot"))
                    .noneMatch(line -> line.matches(".* (java\\.awt|javax\\.swing|sun\\.awt)\\..*"));
        }
    }

    @Test
    @Tag("ci")
    void aWorldHasAPasswordAndAPinnedCertificateAndARefusedSaveHasAWayOn() throws Exception {
        bot("Ada", "--host", "--address=127.0.0.1", "--password=sesame");
        String invite = log.awaitLine(0, "Ada: Invite: ");
        assertThat(Invite.parse(invite).router().pin()).isPresent();
        bot("Cy", "--join=" + invite, "--password=wrong").expectExit();
        assertThat(log.awaitLine(0, "Cy: orbits: ")).contains("password");

        Program ben = bot("Ben", "--join=" + invite, "--password=sesame");
        log.awaitLine(0, "Ben: You are in orbit.");
        ben.stop();

        Files.delete(folder.resolve("keys/Ben.key"));
        Program refused = bot("Ben", "--join=" + invite, "--password=sesame");
        refused.expectExit();
        assertThat(log.awaitLine(0, "Ben: orbits: ")).contains("another player's key", "--afresh");
        refused.discard();

        int place = log.end();
        bot("Ben", "--join=" + invite, "--password=sesame", "--afresh");
        log.awaitLine(place, "Ben: You are in orbit.");
        assertThat(folder.resolve("worlds")
                        .resolve(Invite.parse(invite).tag().orElseThrow())
                        .resolve("Ben.save.old1"))
                .exists();
    }

    private Program bot(String name, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("--bot", "--name=" + name, "--folder=" + folder));
        arguments.addAll(List.of(options));
        List<String> listClasses = List.of("-Xlog:class+load:file=\"" + folder.resolve(name + ".classes") + "\"");
        Program program = new Program(name, log, listClasses, Main.class, arguments.toArray());
        programs.add(program);
        return program.start();
    }
}
