package dev.waystation.it.support;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A Linux network namespace: a machine with only loopback, until it is joined to another namespace. Nothing that runs in it can
 * reach the real network. It ends with its last process, so a test that is killed leaves none behind.
 */
public final class Namespace implements AutoCloseable {
    private final Process holder;

    public Namespace() throws IOException {
        Tools.require("ip", "iproute2");
        holder = new ProcessBuilder(
                        Tools.require("unshare", "util-linux"), "--net", "sh", "-c", "ip link set lo up && echo && cat")
                .start();
        Tools.require(holder.getInputStream().read() >= 0, "this needs root, to make a network namespace");
    }

    /** The command line that runs this one in the namespace. */
    public List<String> command(String... words) {
        List<String> command = new ArrayList<>(List.of("nsenter", "--net", "--target", Long.toString(holder.pid())));
        command.addAll(List.of(words));
        return command;
    }

    /** Runs a shell script there, and returns what it wrote. */
    public String run(String script) throws IOException {
        return Commands.run(new ProcessBuilder(command("sh", "-ec", script)));
    }

    /** Lays a cable, which has this name at both ends. The addresses are written as {@code 10.0.0.1/24}. */
    public void connect(String name, String address, Namespace other, String otherAddress) throws IOException {
        run("ip link add " + name + " type veth peer name " + name + " netns " + other.holder.pid());
        run("ip address add " + address + " dev " + name + "; ip link set " + name + " up");
        other.run("ip address add " + otherAddress + " dev " + name + "; ip link set " + name + " up");
        // The kernel can take a second to mark a link as running, and until then Java takes it to be down.
        for (Namespace end : List.of(this, other)) {
            Patience.await("the link " + name)
                    .until(() -> end.run("ip link show " + name).contains("state UP"));
        }
    }

    @Override
    public void close() throws IOException {
        holder.getOutputStream().close();
        holder.onExit().join();
    }
}
