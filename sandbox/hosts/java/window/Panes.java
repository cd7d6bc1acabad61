// The windows that show in one run, and the numbers that they and their widgets go by.
package boardmark.host;

import java.awt.Component;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Insets;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.swing.JDialog;
import javax.swing.JOptionPane;

final class Panes {
    private static final int ENLARGED = 500;

    private final WindowServer server;
    private final List<Pane> showing = new CopyOnWriteArrayList<>();
    private final Map<Window, Pane> known = new IdentityHashMap<>();
    private final Map<String, Integer> ids = new HashMap<>();
    /** In this step. */
    int opened;

    static final class Pane {
        final Window window;
        /** Of a component or a menu item, and of each item in a list. */
        final Map<Object, Map<Integer, Integer>> widgetIds = new IdentityHashMap<>();
        int id = -1, widgetCount;
        /** A ready-made dialog that has had its still. */
        boolean seen;
        boolean enlarged;

        Pane(Window window) {
            this.window = window;
        }

        int idOf(Object widget, int item) {
            return widgetIds.computeIfAbsent(widget, key -> new HashMap<>(2)).computeIfAbsent(item, key -> widgetCount++);
        }

        String title() {
            String title = window instanceof Frame frame ? frame.getTitle()
                    : window instanceof Dialog dialog ? dialog.getTitle() : "";
            return title == null ? "" : title;
        }

        /** The part of the window that is inside its frame. */
        Rectangle area() {
            Insets frame = Peer.insets(window);
            Rectangle whole = window.getBounds();
            return new Rectangle(frame.left, frame.top,
                    Math.max(1, Math.min(Peer.LARGEST, whole.width - frame.left - frame.right)),
                    Math.max(1, Math.min(Peer.LARGEST, whole.height - frame.top - frame.bottom)));
        }

        boolean isModal() {
            return window instanceof Dialog dialog && dialog.isModal();
        }

        boolean takesInput() {
            return window.isEnabled() && !(boolean) Internals.call(window, "isModalBlocked");
        }
    }

    Panes(WindowServer server) {
        this.server = server;
    }

    /** What fills a dialog that JOptionPane has made. Null for any other component. */
    static JOptionPane readyMade(Component window) {
        return window.getClass() == JDialog.class && ((JDialog) window).isModal()
                && ((JDialog) window).getContentPane().getComponentCount() == 1
                && ((JDialog) window).getContentPane().getComponent(0) instanceof JOptionPane pane ? pane : null;
    }

    void show(Window window, boolean shown) {
        if (window.getType() == Window.Type.POPUP && !Painter.isOwn(window) || Turns.over) {
            return;
        }
        Pane pane = known.computeIfAbsent(window, Pane::new);
        if (!shown && showing.equals(List.of(pane)) && readyMade(window) == null) {
            server.camera.shootIfChanged();
        }
        showing.remove(pane);
        if (shown) {
            pane.seen = false;
            showing.add(pane);
            server.countWindow(++opened);
        }
    }

    boolean isEmpty() {
        return showing.isEmpty();
    }

    /** The latest last. A pane gets its id at the first look, since many are shown before they have a size. */
    List<Pane> showing() {
        List<Pane> panes = new ArrayList<>();
        for (Pane pane : showing) {
            if (pane.id < 0) {
                pane.id = ids.computeIfAbsent(pane.area().getSize() + pane.title(), key -> ids.size());
            }
            panes.removeIf(earlier -> earlier.id == pane.id);
            panes.add(pane);
        }
        return panes;
    }

    /** As a person would a frame that was never given a size. Says whether there was one. */
    boolean enlarge() {
        for (Pane pane : showing) {
            if (pane.window instanceof Frame && pane.area().height == 1 && !pane.enlarged) {
                pane.enlarged = true;
                Events.post(() -> pane.window.setSize(ENLARGED, ENLARGED));
                return true;
            }
        }
        return false;
    }

    /** A ready-made dialog that has just opened. */
    Pane newDialog() {
        Pane last = showing.isEmpty() ? null : showing.get(showing.size() - 1);
        return last != null && !last.seen && readyMade(last.window) != null ? last : null;
    }
}
