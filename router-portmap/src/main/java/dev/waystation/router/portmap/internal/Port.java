package dev.waystation.router.portmap.internal;

/** A port of this machine. */
public record Port(Protocol protocol, int number) {
    /** Named as UPnP writes them. */
    public enum Protocol {
        TCP,
        UDP
    }

    @Override
    public String toString() {
        return protocol + " port " + number;
    }
}
