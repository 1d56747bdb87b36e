package dev.waystation.router.client;

/**
 * A message is larger than the router delivers, or than {@linkplain Multiplayer.Builder#maxMessageBytes this game takes}. A
 * sender has it thrown, not returned, because trying again cannot help.
 */
public final class MessageTooLargeException extends IllegalArgumentException {
    MessageTooLargeException(int bytes, String bound) {
        super("the message takes " + bytes + " bytes, and " + bound);
    }
}
