// Turns each thing that a person does into events.
package boardmark.host;

import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.TextComponent;
import java.awt.Window;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseListener;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.AbstractButton;
import javax.swing.JMenu;
import javax.swing.text.JTextComponent;

final class Gestures {
    private Gestures() {}

    static void make(Map<String, Object> gesture, Panes panes) {
        String verb = (String) gesture.get("verb"), text = (String) gesture.getOrDefault("text", "");
        List<Panes.Pane> open = panes.showing();
        open.removeIf(pane -> !pane.takesInput());
        Collections.reverse(open);
        if (verb.equals("press")) {
            if (!press(open, text, Set.of("button", "menu", "option"))) {
                press(open, text, Set.of("drawn", "label"));
            }
        } else if (verb.equals("key") && !open.isEmpty() && !text.isEmpty()) {
            key(open.get(0).window, text.equals("Return") ? '\n' : text.equals("Escape") ? 27 : text.charAt(0));
        }
        int id = number(gesture, "widget", -1);
        for (Panes.Pane pane : open) {
            if (pane.id == number(gesture, "pane", 0) && (verb.equals("click") || verb.equals("fill"))) {
                Widget widget = id < 0 ? null : Widgets.of(pane).stream().filter(w -> w.id == id).findAny().orElse(null);
                if (verb.equals("fill")) {
                    fill(widget, text);
                } else if (widget == null) {
                    Pointer.click(pane, number(gesture, "x", 0), number(gesture, "y", 0));
                } else {
                    click(pane, widget);
                }
            }
        }
    }

    /** Says whether the pointer has moved. */
    static boolean leave(Panes panes, List<?> rest) {
        for (Panes.Pane pane : panes.showing()) {
            if (pane.window == Pointer.window && pane.takesInput()) {
                Pointer.move(pane, ((Long) rest.get(0)).intValue(), ((Long) rest.get(1)).intValue());
                return true;
            }
        }
        return false;
    }

    private static int number(Map<String, Object> gesture, String name, long otherwise) {
        return ((Long) gesture.getOrDefault(name, otherwise)).intValue();
    }

    private static void click(Panes.Pane pane, Widget widget) {
        if (widget.use == null) {
            Pointer.click(pane, (int) widget.box.getCenterX(), (int) widget.box.getCenterY());
        } else if (widget.enabled) {
            Events.post(widget.use);
        }
    }

    /** Of namesakes, such as a menu and its item, the topmost that listens is used. */
    private static boolean press(List<Panes.Pane> open, String text, Set<String> kinds) {
        for (Panes.Pane pane : open) {
            Widget found = null;
            for (Widget widget : Widgets.of(pane)) {
                if (widget.enabled && kinds.contains(widget.kind) && widget.text.strip().equals(text.strip())
                        && (found == null || widget.listens || !found.listens)) {
                    found = widget;
                }
            }
            if (found != null) {
                if (found.component instanceof AbstractButton button && !(button instanceof JMenu)
                        && !Widgets.has(button, MouseListener.class)) {
                    found.use = () -> Waits.doClick(button); // wherever our fonts have pushed it
                }
                click(pane, found);
                return true;
            }
        }
        return false;
    }

    private static void fill(Widget widget, String text) {
        Component field = widget == null || !widget.enabled ? null : widget.component;
        if (field instanceof JTextComponent swing && swing.isEditable()) {
            focus(field, () -> swing.setText(text));
        } else if (field instanceof TextComponent awt && awt.isEditable()) {
            focus(field, () -> awt.setText(text));
        }
    }

    /** No window is ever active, so AWT only notes who asked for the focus last. */
    private static void focus(Component field, Runnable then) {
        Events.post(() -> {
            field.requestFocus();
            send(new FocusEvent(field, FocusEvent.FOCUS_GAINED));
            then.run();
        });
    }

    private static void key(Window window, char key) {
        int code = KeyEvent.getExtendedKeyCodeForChar(key);
        int shift = Character.isUpperCase(key) ? KeyEvent.SHIFT_DOWN_MASK : 0;
        for (int id : new int[] {KeyEvent.KEY_PRESSED, KeyEvent.KEY_TYPED, KeyEvent.KEY_RELEASED}) {
            Turns.at(Time.now + (id == KeyEvent.KEY_RELEASED ? Pointer.HELD : 0), () -> Events.post(() -> {
                Component owner = window.getMostRecentFocusOwner();
                KeyEvent event = new KeyEvent(owner != null && owner.isShowing() ? owner : window, id,
                        Time.currentTimeMillis(), shift, id == KeyEvent.KEY_TYPED ? KeyEvent.VK_UNDEFINED : code, key);
                if (Leftovers.keyDispatchers().stream().noneMatch(each -> each.dispatchKeyEvent(event))) {
                    KeyboardFocusManager.getCurrentKeyboardFocusManager().dispatchKeyEvent(event);
                }
            }));
        }
    }

    private static void send(FocusEvent event) {
        KeyboardFocusManager.getCurrentKeyboardFocusManager().redispatchEvent(event.getComponent(), event);
    }
}
