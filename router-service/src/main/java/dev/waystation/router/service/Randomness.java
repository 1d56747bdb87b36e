package dev.waystation.router.service;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/** Unguessable numbers that the event loop can draw without touching a file, which the default generator would. */
final class Randomness {
    private Randomness() {}

    static SecureRandom seeded() {
        SecureRandom random;
        try {
            random = SecureRandom.getInstance("DRBG");
        } catch (NoSuchAlgorithmException e) {
            random = new SecureRandom();
        }
        random.nextInt(); // The first draw gathers the seed.
        return random;
    }
}
