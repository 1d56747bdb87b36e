package dev.waystation.relay.transport.internal.wire;

import dev.waystation.relay.transport.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/** Finds the lines of JSON in the hub's batches, where one can span several. */
public final class LineReader {
    private ByteArrayOutputStream unfinished = new ByteArrayOutputStream(0);

    /** The lines that these bytes complete. */
    public List<HubLine> read(byte[] bytes, int from, int to) throws IOException {
        List<HubLine> lines = new ArrayList<>();
        int start = from;
        for (int end = from; end < to; end++) {
            if (bytes[end] != '\n') {
                continue;
            }
            if (unfinished.size() == 0) {
                lines.add(Json.read(bytes, start, end - start, HubLine.class));
            } else {
                keep(bytes, start, end);
                lines.add(Json.read(unfinished.toByteArray(), HubLine.class));
                unfinished = new ByteArrayOutputStream(0);
            }
            start = end + 1;
        }
        keep(bytes, start, to);
        return lines;
    }

    private void keep(byte[] bytes, int from, int to) throws ProtocolException {
        if (to - from > Wire.MAX_LINE_BYTES - unfinished.size()) {
            throw new ProtocolException("a message has over " + Wire.MAX_LINE_BYTES + " bytes");
        }
        unfinished.write(bytes, from, to - from);
    }
}
