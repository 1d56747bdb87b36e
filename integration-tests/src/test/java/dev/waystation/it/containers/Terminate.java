package dev.waystation.it.containers;

/** Sends SIGTERM to the router on its own machine, to run in a container: the image has no {@code kill}. */
final class Terminate {
    private Terminate() {}

    public static void main(String[] arguments) {
        boolean sent = ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(Image.JAR + " serve"))
                .findFirst()
                .orElseThrow()
                .destroy();
        System.exit(sent ? 0 : 1);
    }
}
