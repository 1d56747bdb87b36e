package dev.waystation.router.admin.internal.http;

/** Who may ask for a route. {@link AdminAuth} enforces it. */
public enum Access {
    /** Anyone, so the answer must tell nothing of the players. */
    OPEN,
    /** Needs the token if there is one. */
    READ,
    /** The same, but it changes something, so it is closed to every page. */
    SUCCESSOR,
    /** Needs the token, and is off without one. */
    ACT
}
