package dev.waystation.examples.arena.screen;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.waystation.examples.arena.rules.Controls;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.examples.arena.rules.World;
import dev.waystation.router.client.Session;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** In each frame: looks at the world, hands the keys to the game, and draws. */
public final class Window extends ApplicationAdapter {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;

    private final Session<?> session;
    private final Supplier<World> look;
    private final BiConsumer<World, Controls> act;
    private final Viewport viewport = new FitViewport(WIDTH, HEIGHT);
    private final FieldView field = new FieldView();
    private @Nullable Pen pen;
    private boolean ready;

    private Window(Session<?> session, Supplier<World> look, BiConsumer<World, Controls> act) {
        this.session = session;
        this.look = look;
        this.act = act;
    }

    /** Returns when the window has been closed. */
    public static void run(Session<?> session, Supplier<World> look, BiConsumer<World, Controls> act) {
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("Arena: " + session.self().name());
        config.setWindowedMode(WIDTH, HEIGHT);
        config.setForegroundFPS(120);
        config.disableAudio(true);
        new Lwjgl3Application(new Window(session, look, act), config);
    }

    @Override
    public void resize(int width, int height) {
        viewport.getCamera().position.set(130, 0, 0); // The field's middle is the origin, with the scores to its right.
        viewport.update(width, height);
    }

    @Override
    public void render() {
        if (Gdx.input.isKeyJustPressed(Keys.ESCAPE)) {
            Gdx.app.exit();
        }
        World world = look.get();
        ready = world.match().isOver(world.now()) && ready != Gdx.input.isKeyJustPressed(Keys.ENTER);
        Point thrust = new Point(
                held(Keys.RIGHT, Keys.D) - held(Keys.LEFT, Keys.A), held(Keys.UP, Keys.W) - held(Keys.DOWN, Keys.S));
        act.accept(world, new Controls(thrust, Gdx.input.isKeyJustPressed(Keys.SPACE), ready));

        if (pen == null) {
            pen = new Pen(); // OpenGL is not there before the first frame.
        }
        ScreenUtils.clear(Pen.DARK);
        pen.batch.setProjectionMatrix(viewport.getCamera().combined);
        pen.batch.begin();
        field.draw(pen, world, session.self().id());
        Overlay.draw(pen, world, session);
        pen.batch.end();
    }

    private static int held(int key, int alternative) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(alternative) ? 1 : 0;
    }
}
