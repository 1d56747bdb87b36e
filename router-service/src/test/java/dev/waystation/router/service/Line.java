package dev.waystation.router.service;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** The stream of frames to and from a router, whatever carries it. Closing {@code output} is a half-close. */
record Line(Socket socket, InputStream in, OutputStream out, Closeable output) {
    static Line of(Socket socket, Socket top) throws IOException {
        return new Line(socket, top.getInputStream(), top.getOutputStream(), top::shutdownOutput);
    }
}
