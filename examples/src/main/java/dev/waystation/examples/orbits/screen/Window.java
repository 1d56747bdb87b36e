package dev.waystation.examples.orbits.screen;

import dev.waystation.examples.orbits.flight.Controls;
import dev.waystation.examples.orbits.flight.Pilot;
import dev.waystation.examples.orbits.flight.Scene;
import java.awt.AWTError;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;

/** A person as the pilot. Scenes go to Swing's thread and keys come back, so neither thread waits for the other. */
public final class Window implements Pilot {
    private final View view;
    private final Keys keys;

    private Window(String title, String invite, Runnable onClose) {
        this.view = new View(invite);
        this.keys = new Keys(view);
        view.addKeyListener(keys);
        view.addMouseWheelListener(wheel -> view.zoom(-wheel.getWheelRotation()));
        WindowAdapter events = new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                onClose.run();
            }

            @Override
            public void windowLostFocus(WindowEvent event) {
                keys.releaseAll();
            }
        };
        JFrame frame = new JFrame(title);
        frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
        frame.addWindowListener(events);
        frame.addWindowFocusListener(events);
        frame.setMinimumSize(new Dimension(1_024, 680));
        frame.add(view);
        frame.pack();
        Rectangle desktop = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        frame.setSize(Math.min(frame.getWidth(), desktop.width), Math.min(frame.getHeight(), desktop.height));
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        view.requestFocusInWindow();
    }

    /**
     * Opens the window.
     *
     * @param invite what the player can copy for a friend; empty if nobody can join
     * @throws IOException if there is no display
     */
    public static Window open(String title, String invite, Runnable onClose) throws IOException, InterruptedException {
        FutureTask<Window> opening = new FutureTask<>(() -> new Window(title, invite, onClose));
        try {
            SwingUtilities.invokeLater(opening);
            return opening.get();
        } catch (ExecutionException | AWTError | UnsatisfiedLinkError e) {
            String cause = GraphicsEnvironment.isHeadless() ? "there is no display" : String.valueOf(e.getMessage());
            throw new IOException("cannot open a window (" + cause + "); --bot plays without one", e);
        }
    }

    /** Draws the scene soon, with a warning across it if the link is in trouble. */
    public void show(Scene scene, Optional<String> linkTrouble) {
        SwingUtilities.invokeLater(() -> view.show(scene, linkTrouble));
    }

    @Override
    public void fly(Scene scene, Controls controls) {
        keys.work(controls);
    }
}
