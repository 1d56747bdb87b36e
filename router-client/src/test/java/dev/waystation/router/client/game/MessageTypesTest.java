package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageTypesTest {
    interface Message {}

    record Chat(String text) implements Message {}

    record Forgotten() implements Message {}

    enum Signal implements Message {
        READY,
        RESIGN {}
    }

    private final MessageTypes<Message> types = MessageTypes.of(Message.class)
            .with(0xFF01, Chat.class, (chat, out) -> out.writeUTF(chat.text()), in -> new Chat(in.readUTF()))
            .with(0, Signal.class, (signal, out) -> out.writeUTF(signal.name()), in -> Signal.valueOf(in.readUTF()));

    @Test
    void messageIsItsIdAndThenItsFields() throws IOException {
        assertThat(types.encode(new Chat("hi"))).asHexString().isEqualTo("FF0100026869");
        assertThat(types.idOf(new Chat("hi"))).isEqualTo(0xFF01);
        for (Message message : new Message[] {new Chat("玩家一 🚀"), Signal.READY, Signal.RESIGN}) {
            assertThat(types.decode(types.encode(message))).isEqualTo(message);
        }
    }

    @Test
    void unknownIdIsItsOwnKindOfProblem() {
        assertThatThrownBy(() -> types.decode(new byte[] {0, 9, 1}))
                .isInstanceOfSatisfying(
                        UnknownMessageException.class, e -> assertThat(e.id()).isEqualTo(9));
    }

    @ParameterizedTest
    @CsvSource({
        "'', too short to hold an id",
        "FF, too short to hold an id",
        "FF01000268, 'message 65281 (Chat) ends too soon, after 5 bytes'",
        "FF01000168696A, message 65281 (Chat) has 2 more bytes than its reader took",
        "0000000158, cannot read message 0 (Signal): java.lang.IllegalArgumentException"
    })
    void unreadableMessageSaysWhatIsWrong(String hex, String problem) {
        assertThatThrownBy(() -> types.decode(HexFormat.of().parseHex(hex)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void mistakesOfTheGameFailAtOnce() {
        assertThatThrownBy(() -> types.with(0, Forgotten.class, (message, out) -> {}, in -> new Forgotten()))
                .hasMessage("cannot add message 0 (Forgotten), because there is message 0 (Signal) already");
        assertThatThrownBy(() -> types.with(5, Chat.class, (message, out) -> {}, in -> new Chat("")))
                .hasMessage("cannot add message 5 (Chat), because there is message 65281 (Chat) already");
        assertThatThrownBy(() -> types.with(65_536, Forgotten.class, (message, out) -> {}, in -> new Forgotten()))
                .hasMessageContaining("use an id from 0 to 65535");
        assertThatThrownBy(() -> types.encode(new Forgotten())).hasMessageContaining("Forgotten has no id");
        assertThatThrownBy(() -> types.encode(new Chat("x".repeat(70_000))))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("cannot write message 65281 (Chat)");
    }
}
