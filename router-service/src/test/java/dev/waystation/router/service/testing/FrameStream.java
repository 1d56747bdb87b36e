package dev.waystation.router.service.testing;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** The stream of frames to and from a router, whatever carries it. Closing {@code output} is a half-close. */
public record FrameStream(Socket socket, InputStream in, OutputStream out, Closeable output) {
    public static FrameStream of(Socket socket, Socket top) throws IOException {
        return new FrameStream(socket, top.getInputStream(), top.getOutputStream(), top::shutdownOutput);
    }
}
