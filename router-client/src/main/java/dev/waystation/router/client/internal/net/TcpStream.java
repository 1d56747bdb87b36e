package dev.waystation.router.client.internal.net;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** The socket itself. */
record TcpStream(SocketChannel channel) implements ByteStream {
    @Override
    public boolean read(ByteBuffer into) throws IOException {
        return channel.read(into) >= 0;
    }

    @Override
    public boolean write(ByteBuffer from) throws IOException {
        if (from.hasRemaining()) {
            channel.write(from);
        }
        return !from.hasRemaining();
    }

    @Override
    public boolean endOutput() throws IOException {
        channel.shutdownOutput();
        return true;
    }
}
