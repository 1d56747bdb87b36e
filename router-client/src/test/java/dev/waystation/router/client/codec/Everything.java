package dev.waystation.router.client.codec;

import static dev.waystation.router.client.codec.Codecs.BOOLEAN;
import static dev.waystation.router.client.codec.Codecs.BYTE;
import static dev.waystation.router.client.codec.Codecs.BYTES;
import static dev.waystation.router.client.codec.Codecs.CHAR;
import static dev.waystation.router.client.codec.Codecs.DOUBLE;
import static dev.waystation.router.client.codec.Codecs.FLOAT;
import static dev.waystation.router.client.codec.Codecs.INT;
import static dev.waystation.router.client.codec.Codecs.LONG;
import static dev.waystation.router.client.codec.Codecs.SHORT;
import static dev.waystation.router.client.codec.Codecs.STRING;
import static dev.waystation.router.client.codec.Codecs.list;
import static dev.waystation.router.client.codec.Codecs.nullable;
import static dev.waystation.router.client.codec.Codecs.oneOf;
import static dev.waystation.router.client.codec.Codecs.optional;
import static dev.waystation.router.client.codec.Codecs.record;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record with a field of every form. */
@SuppressWarnings("ArrayRecordComponent") // Tests compare it field by field.
record Everything(
        Numbers numbers,
        String text,
        Colour colour,
        byte[] bytes,
        List<List<Integer>> rows,
        Optional<String> note,
        @Nullable Mark mark) {
    enum Colour {
        RED,
        GREEN {}
    }

    record Numbers(boolean flag, byte b, short s, char c, int i, long l, float f, double d) {}

    record Mark() {}

    static final BufferCodec<Numbers> NUMBERS = record(
            Numbers::new,
            BOOLEAN,
            Numbers::flag,
            BYTE,
            Numbers::b,
            SHORT,
            Numbers::s,
            CHAR,
            Numbers::c,
            INT,
            Numbers::i,
            LONG,
            Numbers::l,
            FLOAT,
            Numbers::f,
            DOUBLE,
            Numbers::d);

    static final BufferCodec<Everything> CODEC = record(
            Everything::new,
            NUMBERS,
            Everything::numbers,
            STRING,
            Everything::text,
            oneOf(Colour.values()),
            Everything::colour,
            BYTES,
            Everything::bytes,
            list(list(INT, Integer.MAX_VALUE), 8),
            Everything::rows,
            optional(STRING),
            Everything::note,
            nullable(record(Mark::new)),
            Everything::mark);
}
