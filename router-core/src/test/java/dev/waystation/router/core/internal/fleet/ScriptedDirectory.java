package dev.waystation.router.core.internal.fleet;

import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Succession;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/** A directory that answers only when the test does. */
final class ScriptedDirectory implements Directory {
    final Map<Integer, Entry> entries = new HashMap<>();
    final Queue<Consumer<Optional<Page>>> searches = new ArrayDeque<>();
    List<FleetRouter> routers = List.of();
    final Queue<Consumer<Succession.Verdict>> fences = new ArrayDeque<>();
    Listener listener;
    String exit = "";
    int players;

    @Override
    public List<String> addresses() {
        return List.of("here:1");
    }

    @Override
    public void enter(List<Entry> kept, Listener listener) {
        kept.forEach(this::put);
        this.listener = listener;
    }

    @Override
    public void put(Entry entry) {
        entries.put(entry.session(), entry);
    }

    @Override
    public void remove(int session) {
        entries.remove(session);
    }

    @Override
    public void report(int players, boolean hasRoom) {
        this.players = players;
    }

    @Override
    public List<FleetRouter> routersWithRoom() {
        return routers;
    }

    @Override
    public void search(Query query, Consumer<Optional<Page>> answer) {
        searches.add(answer);
    }

    @Override
    public void fence(Fence fence, String held, String code, Consumer<Succession.Verdict> answer) {
        fences.add(answer);
    }

    @Override
    public void leave() {
        exit += "leave ";
    }

    @Override
    public void leaveForRestart() {
        exit += "hand over ";
    }

    @Override
    public void close() {}
}
