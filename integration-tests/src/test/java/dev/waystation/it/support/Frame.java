package dev.waystation.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A message from the router, as a {@link StockClient} reads it. */
@SuppressWarnings("ArrayRecordComponent") // Frames are never compared, and a copy of 16 MiB would be waste.
public record Frame(Kind kind, int session, int sender, byte[] payload) {
    /** In the order of their numbers on the wire, from 0. */
    @SuppressWarnings("EnumOrdinal") // The order is the wire's.
    public enum Kind {
        UNUSED_0,
        HELLO,
        WELCOME,
        REGISTER_SESSION,
        SESSION_REGISTERED,
        UNREGISTER_SESSION,
        LIST_SESSIONS,
        SESSION_LIST,
        JOIN_SESSION,
        JOINED_SESSION,
        LEAVE_SESSION,
        LEFT_SESSION,
        SEND_TO,
        SEND_BROADCAST,
        GAME_DATA,
        UNUSED_15,
        OK,
        ERROR,
        SET_SESSION_OPEN,
        MEMBER_LIST,
        MEMBER_JOINED,
        MEMBER_LEFT,
        SESSION_CLOSED,
        REMOVE_MEMBER;

        static Kind of(short number) {
            return values()[number];
        }

        short number() {
            return (short) ordinal();
        }
    }

    public Frame expect(Kind expected) {
        if (kind != expected) {
            throw new AssertionError("expected " + expected + " but got " + this);
        }
        return this;
    }

    public void expectData(StockClient from, byte[] expected) {
        expect(Kind.GAME_DATA);
        if (sender != from.id() || !Arrays.equals(payload, expected)) {
            throw new AssertionError(
                    "expected other bytes: " + expected.length + " of them from #" + from.id() + ", but got " + this);
        }
    }

    /** The id in a WELCOME, or the count of a list. */
    public int firstNumber() {
        return ByteBuffer.wrap(payload).order(ByteOrder.LITTLE_ENDIAN).getInt(0);
    }

    /** The words of an ERROR, which follow its code and their length. */
    public String wording() {
        expect(Kind.ERROR);
        return new String(payload, 8, payload.length - 8, UTF_8);
    }

    @Override
    public String toString() {
        return kind == Kind.ERROR ? "ERROR " + wording() : kind + " of " + payload.length + " bytes from #" + sender;
    }
}
