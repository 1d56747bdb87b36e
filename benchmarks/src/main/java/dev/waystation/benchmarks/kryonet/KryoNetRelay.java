package dev.waystation.benchmarks.kryonet;

import com.esotericsoftware.kryonet.Connection;
import com.esotericsoftware.kryonet.Listener;
import com.esotericsoftware.kryonet.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A room relay on KryoNet, with its default buffers and serialisation. A client sends the number of its room, and gets it back. Each
 * byte array that it sends then goes to the others in the room.
 */
public final class KryoNetRelay extends Listener {
    /** The yardstick's generator knows it. */
    private static final int BYTES_CLASS_ID = 20;

    private static final class Member extends Connection {
        List<Member> room = new ArrayList<>();
    }

    private final Map<Integer, List<Member>> rooms = new HashMap<>();

    private KryoNetRelay() {}

    /** Takes the port, which it opens on loopback. */
    public static void main(String[] args) throws IOException {
        Server server = new Server() {
            @Override
            protected Connection newConnection() {
                return new Member();
            }
        };
        server.getKryo().register(byte[].class, BYTES_CLASS_ID);
        server.addListener(new KryoNetRelay());
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), null);
        server.run();
    }

    @Override
    public void connected(Connection connection) {
        connection.setTimeout(0); // The generator is silent between rounds.
    }

    @Override
    public void received(Connection connection, Object message) {
        Member sender = (Member) connection;
        if (message instanceof byte[]) {
            for (Member member : sender.room) {
                if (member.getID() != sender.getID()) {
                    member.sendTCP(message);
                }
            }
        } else if (message instanceof Integer number) {
            sender.room.remove(sender);
            sender.room = rooms.computeIfAbsent(number, unused -> new ArrayList<>());
            sender.room.add(sender);
            sender.sendTCP(number);
        }
    }

    @Override
    public void disconnected(Connection connection) {
        Member member = (Member) connection;
        member.room.remove(member);
    }
}
