package dev.waystation.examples.skirmish;

import static dev.waystation.router.client.codec.Codecs.BYTES;
import static dev.waystation.router.client.codec.Codecs.INT;
import static dev.waystation.router.client.codec.Codecs.STRING;
import static dev.waystation.router.client.codec.Codecs.list;
import static dev.waystation.router.client.codec.Codecs.nullable;
import static dev.waystation.router.client.codec.Codecs.record;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Orders;
import dev.waystation.examples.skirmish.rules.Square;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.game.MessageTypes;
import java.util.Collections;
import java.util.List;

/** Everything that peers say to each other. */
sealed interface Message {
    /** Change the number with any message or rule: only equal builds can share a session. */
    String BUILD = "skirmish/3";

    BufferCodec<Square> SQUARE = record(Square::onField, INT, Square::x, INT, Square::y);
    BufferCodec<Orders> ORDERS = record(Orders::new, STRING, Orders::path, nullable(SQUARE), Orders::target);
    BufferCodec<List<Orders>> ALL_ORDERS = list(ORDERS, Battle.MAX_TANKS);
    BufferCodec<Start> START = record(Start::new, list(INT, Battle.MAX_TANKS), Start::networkIds);

    MessageTypes<Message> TYPES = MessageTypes.of(Message.class)
            .with(1, Chat.class, record(Chat::new, STRING, Chat::text))
            .with(2, Piece.class, record(Piece::new, BYTES, Piece::bytes))
            .with(3, Start.class, START)
            .with(4, Move.class, record(Move::new, INT, Move::turn, ORDERS, Move::orders))
            .with(5, Turn.class, record(Turn::new, INT, Turn::turn, INT, Turn::checksum, ALL_ORDERS, Turn::orders))
            .with(6, Dropout.class, record(Dropout::new, INT, Dropout::slot))
            .with(7, Goodbye.class, record(Goodbye::new))
            .with(8, Recap.class, record(Recap::new, START, Recap::seats, INT, Recap::coordinator));

    record Chat(String text) implements Message {
        static final int MAX_CHARS = 300;

        public Chat {
            if (text.length() > MAX_CHARS) {
                throw new IllegalArgumentException("a chat line is over " + MAX_CHARS + " characters");
            }
        }
    }

    /** The next part of a snapshot. The whole is more than a stock router delivers in one message. */
    @SuppressWarnings("ArrayRecordComponent") // No two pieces are ever compared.
    record Piece(byte[] bytes) implements Message {
        static final int MAX_BYTES = 256 << 10;
    }

    /** From the host, after the last piece: who plays in each slot. */
    record Start(List<Integer> networkIds) implements Message {
        /** No member has this id. */
        static final int AI = 0;

        public Start {
            for (int id : networkIds) {
                if (id != AI && Collections.frequency(networkIds, id) > 1) {
                    throw new IllegalArgumentException("player #" + id + " has two slots");
                }
            }
        }
    }

    /** To a player who has rejoined, after the last piece: who plays in each slot, and who runs the game. */
    record Recap(Start seats, int coordinator) implements Message {
        public Recap {
            if (coordinator == Start.AI) {
                throw new IllegalArgumentException("the AI cannot run the game");
            }
        }
    }

    /** To the coordinator alone, so that no other player can peek. */
    record Move(int turn, Orders orders) implements Message {}

    /** From the coordinator: every tank's orders, and the checksum of the state that they lead to. */
    record Turn(int turn, int checksum, List<Orders> orders) implements Message {}

    /** From the coordinator: this player is gone, and the AI takes over. */
    record Dropout(int slot) implements Message {
        public Dropout {
            if (slot < 0) {
                throw new IllegalArgumentException("there is no slot " + slot);
            }
        }
    }

    /** From a player who leaves on purpose. */
    record Goodbye() implements Message {}
}
