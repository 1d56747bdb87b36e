package dev.waystation.router.client.internal.platform;

/** A UDP socket that exchanges packets with one router. No method blocks. */
public interface DatagramPort {
    /** For a platform that has no UDP. */
    DatagramPort NONE = new DatagramPort() {
        @Override
        public void send(byte[] packet, int size) {}

        @Override
        public void close() {}
    };

    interface Receiver {
        /** The array is valid only during the call. */
        void onPacket(byte[] packet, int size);
    }

    /** A packet that cannot be sent is lost, like any other. */
    void send(byte[] packet, int size);

    void close();
}
