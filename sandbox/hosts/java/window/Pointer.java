// The mouse. Its events go to the window, panel or AWT widget under it, and AWT takes them on from there.
package boardmark.host;

import static java.awt.event.MouseEvent.*;

import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.MouseEvent;

final class Pointer {
    /** How long the button is held, so that a game loop can see it. */
    static final long HELD = 60 * Time.MILLI;

    static final Point ON_SCREEN = new Point();
    static Window window;
    private static Component over;

    private Pointer() {}

    static void reset() {
        ON_SCREEN.setLocation(0, 0);
        over = window = null;
    }

    static void click(Panes.Pane pane, int x, int y) {
        if (!new Rectangle(pane.area().getSize()).contains(x, y)) {
            return;
        }
        move(pane, x, y);
        Component target = over;
        Turns.at(Time.now, () -> post(target, MOUSE_PRESSED, BUTTON1));
        Turns.at(Time.now + HELD, () -> post(target, MOUSE_RELEASED, BUTTON1));
        Turns.at(Time.now + HELD, () -> post(target, MOUSE_CLICKED, BUTTON1));
    }

    static void move(Panes.Pane pane, int x, int y) {
        Rectangle area = pane.area(), place = pane.window.getBounds();
        Component target = under(pane.window, area.x + x, area.y + y);
        ON_SCREEN.setLocation(place.x + area.x + x, place.y + area.y + y);
        window = pane.window;
        if (target != over) {
            post(over, MOUSE_EXITED, NOBUTTON);
            post(target, MOUSE_ENTERED, NOBUTTON);
            over = target;
        }
        post(target, MOUSE_MOVED, NOBUTTON);
    }

    /** The topmost component there that has a peer. */
    private static Component under(Component component, int x, int y) {
        for (Component child : component instanceof Container parent ? parent.getComponents() : new Component[0]) {
            Rectangle box = child.getBounds();
            Component found = child.isVisible() && box.contains(x, y) ? under(child, x - box.x, y - box.y) : null;
            if (found != null) {
                return found;
            }
        }
        return Peer.ALL.containsKey(component) ? component : null;
    }

    private static void post(Component target, int id, int button) {
        if (Peer.ALL.containsKey(target) && target.isShowing() && target.isEnabled()) {
            Point origin = Peer.onScreen(target), at = ON_SCREEN;
            Events.post(new MouseEvent(target, id, Time.currentTimeMillis(), id == MOUSE_PRESSED ? BUTTON1_DOWN_MASK : 0,
                    at.x - origin.x, at.y - origin.y, at.x, at.y, button == NOBUTTON ? 0 : 1, false, button));
        }
    }
}
