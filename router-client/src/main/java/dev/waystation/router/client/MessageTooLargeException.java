package dev.waystation.router.client;

/** A message is larger than this router delivers. It is thrown, not returned, because trying again cannot help. */
public final class MessageTooLargeException extends IllegalArgumentException {
    MessageTooLargeException(int bytes, int limit) {
        super("the message takes " + bytes + " bytes, and this router delivers at most " + limit
                + "; send it in parts");
    }
}
