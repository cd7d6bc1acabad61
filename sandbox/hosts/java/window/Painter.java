// Decides which of Swing's repaints are carried out. The program's own painting always is, as it may hold logic.
package boardmark.host;

import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Rectangle;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.RepaintManager;

final class Painter extends RepaintManager {
    private static final ClassValue<Boolean> PAINTS =
            overriding(Set.of("paint", "update", "paintComponent", "paintChildren", "paintBorder"));
    /** How often a window that the program paints has been painted on, in this run. */
    static int paintings;
    /** The frame now being painted is one of a long animation, and its pixels are thrown away. */
    static boolean discards;
    private static Painter painter;

    private final Set<Component> stale = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean catchingUp;

    static void install() {
        painter = new Painter();
        painter.setDoubleBufferingEnabled(false);
        setCurrentManager(painter);
        paintings = 0;
    }

    /** Has what was thrown away painted again, as if it had been uncovered. Says whether there was any. */
    static boolean catchUp() {
        List<Component> components = List.copyOf(painter.stale);
        painter.stale.clear();
        if (!components.isEmpty()) {
            painter.catchingUp = true;
            Events.post(() -> components.forEach(Component::repaint));
        }
        return !components.isEmpty();
    }

    static boolean isOwn(Object value) {
        return value != null && value.getClass().getClassLoader() instanceof Loader;
    }

    /** Whether a class of the program's has a method with one of these names. */
    static ClassValue<Boolean> overriding(Set<String> names) {
        return new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                if (!(type.getClassLoader() instanceof Loader)) {
                    return false;
                }
                for (Method method : type.getDeclaredMethods()) {
                    if (names.contains(method.getName()) && method.getParameterCount() > 0) {
                        return true;
                    }
                }
                return get(type.getSuperclass());
            }
        };
    }

    static boolean matters(Peer peer) {
        return peer != null && (Turns.server.camera.wantsPixels() && Panes.readyMade(peer.target) == null
                || isPaintedByProgram(peer));
    }

    static void notePainting(Peer peer) {
        paintings += isPaintedByProgram(peer) ? 1 : 0;
    }

    private static boolean isPaintedByProgram(Peer peer) {
        return !Writing.on(peer.pixels).isEmpty() || paints(peer.target);
    }

    private static boolean paints(Component component) {
        if (PAINTS.get(component.getClass()) || component instanceof JLabel label && isOwn(label.getIcon())
                || component instanceof AbstractButton button && (isOwn(button.getIcon()) || isOwn(button.getUI()))) {
            return true;
        }
        if (component instanceof Container parent) {
            for (Component child : parent.getComponents()) {
                if (paints(child)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void paintDirtyRegions() {
        discards = Turns.server.pauses.areOfAnAnimation() && !catchingUp;
        Specks specks = new Specks();
        boolean paints;
        synchronized (this) {
            @SuppressWarnings("unchecked")
            var dirty = (Map<Component, Rectangle>) Internals.get(this, "dirtyComponents");
            Map<Peer, Boolean> mattering = new HashMap<>();
            catchingUp &= dirty.isEmpty();
            dirty.keySet().removeIf(each -> !mattering.computeIfAbsent(Peer.of(each), Painter::matters));
            dirty.forEach((component, area) -> prepare(component, area, specks));
            paints = !dirty.isEmpty() && !discards;
        }
        try {
            super.paintDirtyRegions();
        } finally {
            discards = false;
            if (paints) {
                Turns.server.pauses.noteFrame(specks.sweep());
            }
        }
    }

    private void prepare(Component component, Rectangle dirty, Specks specks) {
        if (component.isShowing()) {
            Peer peer = Peer.of(component);
            Point at = Peer.onScreen(component), origin = Peer.onScreen(peer.target);
            Rectangle area = dirty.intersection(new Rectangle(component.getBounds().getSize()));
            area.translate(at.x - origin.x, at.y - origin.y);
            Writing.erase(peer.pixels, area);
            if (!discards && peer.pixels != null) {
                specks.scatter(peer.pixels, area);
            }
        }
        if (discards) {
            stale.add(component);
        }
    }
}
