package dev.waystation.examples.orbits.screen;

import static java.util.Map.entry;

import dev.waystation.examples.orbits.flight.Controls;
import dev.waystation.examples.orbits.flight.Order;
import dev.waystation.examples.orbits.flight.Stick;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;

/** Hears keys on Swing's thread, and works the controls on the game's. */
final class Keys extends KeyAdapter {
    record Help(String meaning, List<String> keys) {
        Help(String meaning, String... keys) {
            this(meaning, List.of(keys));
        }
    }

    static final List<Help> HELP = List.of(
            new Help("Burn ahead, astern", "W", "S"),
            new Help("Burn inward, outward", "A", "D"),
            new Help("Hold to burn gently", "Shift"),
            new Help("Warp slower, faster", "Q", "E"),
            new Help("Pause", "Space"),
            new Help("Next target", "Tab"),
            new Help("Sync to their clock", "Y"),
            new Help("Rendezvous, cancel", "R", "X"),
            new Help("Dock, undock or release", "F", "U"),
            new Help("Transfer, reclaim stack", "T", "C"),
            new Help("Block the target", "B"),
            new Help("Zoom", "−", "+"),
            new Help("Save, copy the invite", "F5", "I"),
            new Help("Hide this help", "H"));

    private static final Map<Integer, Order> ORDERS = Map.ofEntries(
            entry(KeyEvent.VK_Q, Order.WARP_DOWN),
            entry(KeyEvent.VK_E, Order.WARP_UP),
            entry(KeyEvent.VK_SPACE, Order.PAUSE),
            entry(KeyEvent.VK_TAB, Order.NEXT_TARGET),
            entry(KeyEvent.VK_Y, Order.SYNC),
            entry(KeyEvent.VK_R, Order.RENDEZVOUS),
            entry(KeyEvent.VK_X, Order.CANCEL),
            entry(KeyEvent.VK_F, Order.DOCK),
            entry(KeyEvent.VK_U, Order.PART),
            entry(KeyEvent.VK_T, Order.TRANSFER),
            entry(KeyEvent.VK_C, Order.RECLAIM),
            entry(KeyEvent.VK_B, Order.BLOCK),
            entry(KeyEvent.VK_F5, Order.SAVE));
    private static final int MAX_WAITING_ORDERS = 32;

    private final View view;
    private final Set<Integer> held = ConcurrentHashMap.newKeySet();
    private final Queue<Order> orders = new ArrayBlockingQueue<>(MAX_WAITING_ORDERS);

    Keys(View view) {
        this.view = view;
    }

    @Override
    public void keyPressed(KeyEvent event) {
        int key = event.getKeyCode();
        Order order = ORDERS.get(key);
        if (held.add(key) && order != null) {
            orders.offer(order);
        }
        switch (key) {
            case KeyEvent.VK_MINUS, KeyEvent.VK_SUBTRACT -> view.zoom(-1);
            case KeyEvent.VK_PLUS, KeyEvent.VK_EQUALS, KeyEvent.VK_ADD -> view.zoom(1);
            case KeyEvent.VK_H -> view.toggleHelp();
            case KeyEvent.VK_I -> view.copyInvite();
            default -> {}
        }
    }

    @Override
    public void keyReleased(KeyEvent event) {
        held.remove(event.getKeyCode());
    }

    /** A window that has lost the keyboard will not hear the keys come up. */
    void releaseAll() {
        held.clear();
    }

    void work(Controls controls) {
        controls.hold(new Stick(
                pressed(KeyEvent.VK_W, KeyEvent.VK_UP) - pressed(KeyEvent.VK_S, KeyEvent.VK_DOWN),
                pressed(KeyEvent.VK_D, KeyEvent.VK_RIGHT) - pressed(KeyEvent.VK_A, KeyEvent.VK_LEFT),
                held.contains(KeyEvent.VK_SHIFT)));
        for (Order order = orders.poll(); order != null; order = orders.poll()) {
            controls.order(order);
        }
    }

    private int pressed(int letter, int arrow) {
        return held.contains(letter) || held.contains(arrow) ? 1 : 0;
    }
}
