package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Orders;
import dev.waystation.router.client.game.MessageTypes;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Everything that peers say to each other. */
sealed interface Message {
    /** Change the number with any message or rule: only equal builds can share a session. */
    String BUILD = "skirmish/2";

    MessageTypes<Message> TYPES = MessageTypes.of(Message.class)
            .with(1, Chat.class, (chat, out) -> out.writeUTF(chat.text()), in -> new Chat(in.readUTF()))
            .with(2, Piece.class, Piece::write, in -> new Piece(ByteBuffer.wrap(in.readAllBytes())))
            .with(3, Start.class, Start::write, Start::read)
            .with(4, Move.class, Move::write, in -> new Move(in.readInt(), Orders.read(in)))
            .with(5, Turn.class, Turn::write, Turn::read)
            .with(
                    6,
                    Dropout.class,
                    (dropout, out) -> out.writeByte(dropout.slot()),
                    in -> new Dropout(in.readUnsignedByte()))
            .with(7, Goodbye.class, (goodbye, out) -> {}, in -> new Goodbye())
            .with(8, Recap.class, Recap::write, in -> new Recap(Start.read(in), in.readUnsignedShort()));

    record Chat(String text) implements Message {
        static final int MAX_CHARS = 300;

        public Chat {
            if (text.length() > MAX_CHARS) {
                throw new IllegalArgumentException("a chat line is over " + MAX_CHARS + " characters");
            }
        }
    }

    /** The next part of a snapshot. The whole is more than a stock router delivers in one message. */
    record Piece(ByteBuffer bytes) implements Message {
        static final int MAX_BYTES = 256 << 10;

        void write(DataOutputStream out) throws IOException {
            out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        }
    }

    /** From the host, after the last piece: who plays in each slot. */
    record Start(List<Integer> networkIds) implements Message {
        /** No member has this id. */
        static final int AI = 0;

        void write(DataOutputStream out) throws IOException {
            out.writeByte(networkIds.size());
            for (int id : networkIds) {
                out.writeShort(id);
            }
        }

        static Start read(DataInputStream in) throws IOException {
            List<Integer> ids = new ArrayList<>();
            for (int left = in.readUnsignedByte(); left > 0; left--) {
                int id = in.readUnsignedShort();
                if (id != AI && ids.contains(id)) {
                    throw new IOException("player #" + id + " has two slots");
                }
                ids.add(id);
            }
            return new Start(ids);
        }
    }

    /** To a player who has rejoined, after the last piece: who plays in each slot, and who runs the game. */
    record Recap(Start seats, int coordinator) implements Message {
        public Recap {
            if (coordinator == Start.AI) {
                throw new IllegalArgumentException("the AI cannot run the game");
            }
        }

        void write(DataOutputStream out) throws IOException {
            seats.write(out);
            out.writeShort(coordinator);
        }
    }

    /** To the coordinator alone, so that no other player can peek. */
    record Move(int turn, Orders orders) implements Message {
        void write(DataOutputStream out) throws IOException {
            out.writeInt(turn);
            orders.write(out);
        }
    }

    /** From the coordinator: every tank's orders, and the checksum of the state that they lead to. */
    record Turn(int turn, int checksum, List<Orders> orders) implements Message {
        void write(DataOutputStream out) throws IOException {
            out.writeInt(turn);
            out.writeInt(checksum);
            out.writeByte(orders.size());
            for (Orders each : orders) {
                each.write(out);
            }
        }

        static Turn read(DataInputStream in) throws IOException {
            int turn = in.readInt();
            int checksum = in.readInt();
            List<Orders> orders = new ArrayList<>();
            for (int left = in.readUnsignedByte(); left > 0; left--) {
                orders.add(Orders.read(in));
            }
            return new Turn(turn, checksum, orders);
        }
    }

    /** From the coordinator: this player is gone, and the AI takes over. */
    record Dropout(int slot) implements Message {}

    /** From a player who leaves on purpose. */
    record Goodbye() implements Message {}
}
