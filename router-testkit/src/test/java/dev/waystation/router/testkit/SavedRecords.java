package dev.waystation.router.testkit;

/** A look into the state that a restarting router has saved. */
public final class SavedRecords {
    private static final byte SHARED_BODY = 3;

    private SavedRecords() {}

    public static boolean holdSharedBody(TestRouter router) {
        return router.saved != null && router.saved.stream().anyMatch(record -> record[0] == SHARED_BODY);
    }
}
