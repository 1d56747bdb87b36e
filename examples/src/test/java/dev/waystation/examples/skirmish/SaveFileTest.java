package dev.waystation.examples.skirmish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Snapshot;
import dev.waystation.examples.skirmish.rules.Tank;
import dev.waystation.examples.skirmish.rules.World;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveFileTest {
    private static final Battle BATTLE = Battle.begin(World.generate(5), 5, 18, List.of("Zoë", "玩家一"));

    @TempDir
    Path folder;

    @Test
    void aTicketOutlivesTheProgramUntilItIsForgotten() throws IOException {
        String text = "waystation-ticket/1 " + "0123456789abcdef".repeat(2) + " play.example:47800";
        new SaveFile(folder, "Ada").keepTicket(Ticket.decode(text));

        SaveFile again = new SaveFile(folder, "Ada");
        assertThat(again.ticket().map(Ticket::encode)).contains(text);
        again.keepTicket(null);
        assertThat(again.ticket()).isEmpty();
    }

    @Test
    void anotherRunLoadsTheSameBattleWhateverThePlayerIsCalled() throws IOException {
        assertThat(new SaveFile(folder, "../Zoë").last()).isEmpty();
        new SaveFile(folder, "../Zoë").keep(BATTLE);

        assertThat(folder.toFile().list()).containsExactly("..%2FZo%C3%AB.save");
        Battle loaded = new SaveFile(folder, "../Zoë").last().orElseThrow();
        assertThat(Arrays.mismatch(Snapshot.of(loaded), Snapshot.of(BATTLE))).isEqualTo(-1);
        assertThat(loaded.tanks()).isEqualTo(BATTLE.tanks());
    }

    /** The sample's world is a plain pattern, so that its 4 MiB pack small. */
    @Test
    void aSaveOfVersionOneStillOpens() throws IOException {
        try (InputStream sample = new GZIPInputStream(getClass().getResourceAsStream("/skirmish/version-1.save.gz"))) {
            Files.copy(sample, folder.resolve("Ada.save"));
        }

        Battle loaded = new SaveFile(folder, "Ada").last().orElseThrow();

        assertThat(loaded.turn()).isEqualTo(4);
        assertThat(loaded.lastTurn()).isEqualTo(18);
        assertThat(loaded.tanks())
                .extracting(Tank::name, Tank::score)
                .containsExactly(tuple("Zoë", 0), tuple("玩家一", 3));
    }

    @Test
    void unusableSaveIsNamedAndExplained() throws IOException {
        byte[] bytes = Snapshot.of(BATTLE);
        assertRefused(new byte[0], "it is not a game of Skirmish");
        assertRefused(Arrays.copyOf(bytes, 1000), "it is damaged or cut short");
        bytes[5000]++;
        assertRefused(bytes, "it is damaged or cut short");
        bytes[7] = 2;
        assertRefused(bytes, "it has format 2, and this Skirmish reads format 1");
    }

    @Test
    void battleThatCouldNotBeWrittenCanStillBeResumed() throws IOException {
        SaveFile saves = new SaveFile(Files.createFile(folder.resolve("not a folder")), "Ada");
        assertThatThrownBy(() -> saves.keep(BATTLE)).isInstanceOf(IOException.class);
        assertThat(saves.last()).containsSame(BATTLE);
    }

    private void assertRefused(byte[] bytes, String why) throws IOException {
        Path file = Files.write(folder.resolve("Ada.save"), bytes);
        assertThatThrownBy(new SaveFile(folder, "Ada")::last).hasMessage("cannot load " + file + ": " + why);
    }
}
