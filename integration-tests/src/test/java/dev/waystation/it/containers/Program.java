package dev.waystation.it.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.command.InspectExecResponse;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import dev.waystation.it.support.Patience;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.awaitility.core.ConditionTimeoutException;

/** A process on a {@link Machine}, and what it has printed so far. */
final class Program {
    private final DockerClient engine;
    private final String id;
    private final StringBuilder output = new StringBuilder();
    private final StringBuilder standardOutput = new StringBuilder();
    private volatile boolean ended;

    Program(DockerClient engine, String machine, String... command) {
        this.engine = engine;
        this.id = engine.execCreateCmd(machine)
                .withCmd(command)
                .withAttachStdout(true)
                .withAttachStderr(true)
                .exec()
                .getId();
        engine.execStartCmd(id).exec(new ResultCallback.Adapter<Frame>() {
            @Override
            public void onNext(Frame frame) {
                take(frame);
            }

            @Override
            public void onComplete() {
                ended = true;
                super.onComplete();
            }
        });
    }

    /** Returns the first line that matches as a whole. */
    String awaitLine(String regex) {
        return awaitLine(regex, Patience.DEADLINE);
    }

    String awaitLine(String regex, Duration deadline) {
        try {
            Patience.await(regex)
                    .atMost(deadline)
                    .until(() -> ended || line(regex).isPresent());
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("no line " + regex + " came within " + deadline + ":\n" + this, e);
        }
        assertThat(line(regex)).as("a line %s in:%n%s", regex, this).isPresent();
        return line(regex).orElseThrow();
    }

    long awaitExit() {
        Patience.await("the end of a program").until(() -> ended && !inspect().isRunning());
        return inspect().getExitCodeLong();
    }

    boolean isRunning() {
        return inspect().isRunning();
    }

    /** Whole lines only, of both streams. */
    synchronized List<String> lines() {
        return output.substring(0, output.lastIndexOf("\n") + 1).lines().toList();
    }

    synchronized String standardOutput() {
        return standardOutput.toString();
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }

    private Optional<String> line(String regex) {
        return lines().stream().filter(line -> line.matches(regex)).findFirst();
    }

    private InspectExecResponse inspect() {
        return engine.inspectExecCmd(id).exec();
    }

    private synchronized void take(Frame frame) {
        String text = new String(frame.getPayload(), UTF_8);
        output.append(text);
        if (frame.getStreamType() == StreamType.STDOUT) {
            standardOutput.append(text);
        }
    }
}
