package dev.waystation.it.web;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.teavm.backend.javascript.JSModuleType;
import org.teavm.tooling.ConsoleTeaVMToolLog;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;

/** Compiles {@link BrowserGame} as a game's build would: with router-client-web on the class path, and no setting for it. */
public final class GameCompiler {
    private GameCompiler() {}

    /** In a JVM of its own, because so short a job takes less than half the CPU time without the optimising JIT. */
    static void writeGameJs(Path folder) throws IOException {
        Commands.run(
                Commands.jdkTool("java"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Project.CLASS_PATH,
                GameCompiler.class.getName(),
                folder.toString());
    }

    public static void main(String[] arguments) throws TeaVMToolException {
        TeaVMTool compiler = new TeaVMTool();
        compiler.setMainClass(BrowserGame.class.getName());
        compiler.setTargetDirectory(new File(arguments[0]));
        compiler.setTargetFileName("game.js");
        compiler.setJsModuleType(JSModuleType.ES2015);
        // As for the ES module, so that the parsers that are compared are those that it has.
        compiler.setStrict(true);
        compiler.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
        compiler.generate();
        TeaVMProblemRenderer.describeProblems(
                compiler.getDependencyInfo().getCallGraph(),
                compiler.getProblemProvider(),
                new ConsoleTeaVMToolLog(false));
        if (!compiler.getProblemProvider().getSevereProblems().isEmpty()) {
            throw new IllegalStateException("TeaVM could not compile the game");
        }
    }
}
