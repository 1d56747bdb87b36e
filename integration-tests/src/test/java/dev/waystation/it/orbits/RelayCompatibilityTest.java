package dev.waystation.it.orbits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.orbits.DrillPilot.Task;
import dev.waystation.it.support.AgainstEachRelease;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Release;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A pilot of this build and one of a release see each other's ghosts, dock, and hand their craft over in every way. */
class RelayCompatibilityTest {
    @TempDir
    Path folder;

    @AgainstEachRelease
    void oldAndNewPlayersDockOnTheNewHub(Release release) throws Exception {
        dock(Project.CLASS_PATH, release);
    }

    @AgainstEachRelease
    void oldAndNewPlayersDockOnTheOldHub(Release release) throws Exception {
        dock(release.classPath(), release);
    }

    private void dock(String hubClassPath, Release release) throws Exception {
        Drill drill = new Drill(folder, hubClassPath);
        try {
            drill.start(release.orbitsClassPath());
            drill.set(Task.LOOP, drill.ada, drill.ben);
            drill.awaitEveryKindOfMove();

            drill.assertOneHolderEach(drill.settle());
            assertThat(drill.log.since(0)).noneMatch(line -> line.matches(".*hears (DOCK_LOST|UNREADABLE_CRAFT)"));
        } finally {
            drill.discard();
        }
    }
}
