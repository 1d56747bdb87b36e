package dev.waystation.router.service.internal.loop;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/** Unguessable numbers that the event loop can draw without touching a file, which the default generator would. */
public final class Randomness {
    private Randomness() {}

    public static SecureRandom seeded() {
        try {
            SecureRandom random = SecureRandom.getInstance("DRBG");
            random.nextInt(); // The first draw gathers the seed.
            return random;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK since 9 has DRBG", e);
        }
    }
}
