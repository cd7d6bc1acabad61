// Lists what shows in a pane, from the bottom up.
package boardmark.host;

import java.awt.*;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.awt.event.ItemListener;
import java.awt.event.MouseListener;
import java.util.ArrayList;
import java.util.EventListener;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import javax.swing.*;
import javax.swing.border.TitledBorder;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;

final class Widgets {
    private static final int MOST_ITEMS = 200;
    /** The methods by which Java 1.0 took clicks, and those that take them before any listener. */
    private static final ClassValue<Boolean> HANDLES =
            Painter.overriding(Set.of("handleEvent", "mouseDown", "mouseUp", "processMouseEvent", "processEvent"));
    private static final ClassValue<Boolean> ACTS = Painter.overriding(Set.of("handleEvent", "action"));

    private final Panes.Pane pane;
    private final boolean readyMade;
    private final List<Widget> found = new ArrayList<>();

    private Widgets(Panes.Pane pane) {
        this.pane = pane;
        readyMade = Panes.readyMade(pane.window) != null;
    }

    static List<Widget> of(Panes.Pane pane) {
        Widgets widgets = new Widgets(pane);
        Rectangle area = pane.area();
        widgets.visit(pane.window, -area.x, -area.y, new Rectangle(area.getSize()));
        if (pane.window instanceof Frame frame && frame.getMenuBar() != null) {
            for (int i = 0; i < frame.getMenuBar().getMenuCount(); i++) {
                widgets.addMenu(frame.getMenuBar().getMenu(i), true);
            }
        }
        widgets.found.removeIf(widget -> widgets.readyMade && widget.text.isEmpty() && !widget.listens
                && (widget.kind.equals("label") || widget.kind.equals("panel")));
        return widgets.found;
    }

    static boolean has(Component component, Class<? extends EventListener> kind) {
        for (EventListener listener : component.getListeners(kind)) {
            if (Painter.isOwn(listener)) {
                return true;
            }
        }
        return false;
    }

    private void visit(Component component, int x, int y, Rectangle within) {
        Rectangle whole = new Rectangle(new Point(x, y), component.getBounds().getSize());
        Rectangle box = whole.intersects(within) ? whole.intersection(within) : whole; // our fonts may push it out
        if (whole.isEmpty() || component instanceof JScrollBar
                || component instanceof JPopupMenu popup && popup.getInvoker() instanceof JComponent invoker
                && (invoker instanceof JMenu || invoker instanceof JComboBox)) {
            return;
        }
        Component[] children = component instanceof Container parent ? parent.getComponents() : new Component[0];
        if (addControl(component, box)) {
            children = new Component[0];
        } else if (component instanceof JComponent panel && panel.getBorder() instanceof TitledBorder border) {
            add(component, "label", box, border.getTitle());
        } else if (listens(component) || children.length == 0) {
            add(component, "panel", box, "");
        }
        for (int i = 0; i < children.length; i++) {
            Component child = children[readyMade ? i : children.length - 1 - i]; // there, nothing overlaps
            if (child.isVisible()) {
                visit(child, x + child.getBounds().x, y + child.getBounds().y, box);
            }
        }
        Peer peer = Peer.ALL.get(component);
        for (Writing.Text line : peer == null ? List.<Writing.Text>of() : Writing.lines(peer.pixels)) {
            Rectangle at = new Rectangle(line.box());
            at.translate(x, y);
            Widget drawn = new Widget(-1, "drawn", at, line.text().strip());
            drawn.look = Widget.look(component.getBackground(), line.color(), "");
            found.add(drawn);
        }
    }

    /** Says whether that is all there is to it. */
    private boolean addControl(Component component, Rectangle box) {
        if (component instanceof JMenuItem item) {
            addMenu(item, box, true);
        } else if (component instanceof AbstractButton button) {
            boolean option = button instanceof JRadioButton || button instanceof JCheckBox;
            add(button, option ? "option" : "button", box, button.getText()).chosen = button.isSelected();
            return button.getComponentCount() == 0;
        } else if (component instanceof JLabel label) {
            add(label, "label", box, label.getText());
            return label.getComponentCount() == 0;
        } else if (component instanceof JTextComponent field) {
            add(field, !(field instanceof JTextField) ? "area" : field.isEditable() ? "field" : "label", box, textOf(field));
        } else if (component instanceof TextComponent field) {
            add(field, field instanceof TextArea ? "area" : field.isEditable() ? "field" : "label", box, field.getText());
        } else if (component instanceof Button || component instanceof Label) {
            add(component, component instanceof Button ? "button" : "label", box, Control.textOf(component));
        } else if (component instanceof Checkbox option) {
            add(option, "option", box, option.getLabel()).chosen = option.getState();
        } else if (component instanceof JComboBox<?> list) {
            addItems(list, box, list.getItemCount(), list::getItemAt, i -> i == list.getSelectedIndex(), list::setSelectedIndex);
        } else if (component instanceof JList<?> list) {
            ListModel<?> model = list.getModel();
            addItems(list, box, model.getSize(), model::getElementAt, list::isSelectedIndex, list::setSelectedIndex);
        } else if (component instanceof Choice list) {
            addItems(list, box, list.getItemCount(), list::getItem, i -> i == list.getSelectedIndex(), i -> {
                list.select(i);
                Control.changed(list, list.getItem(i), true);
            });
        } else if (component instanceof java.awt.List list) {
            addItems(list, box, list.getItemCount(), list::getItem, list::isIndexSelected, i -> {
                list.select(i);
                Control.changed(list, i, true);
            });
        } else {
            return false;
        }
        return true;
    }

    private Widget add(Component component, String kind, Rectangle box, String text) {
        return add(component, -1, kind, box, text);
    }

    private Widget add(Component component, int item, String kind, Rectangle box, String text) {
        Widget widget = new Widget(pane.idOf(component, item), kind, box, text);
        Icon icon = component instanceof AbstractButton button ? button.getIcon()
                : component instanceof JLabel label && !readyMade ? label.getIcon() : null;
        widget.look = Widget.look(component.getBackground(), component.getForeground(), Widget.checksum(icon, component));
        widget.enabled = component.isEnabled();
        widget.listens = listens(component);
        widget.component = component;
        found.add(widget);
        return widget;
    }

    private void addItems(Component list, Rectangle box, int count, IntFunction<?> items, IntPredicate chosen,
            IntConsumer choose) {
        for (int i = 0; i < Math.min(count, MOST_ITEMS); i++) {
            int index = i;
            Widget widget = add(list, i, "option", box, String.valueOf(items.apply(i)));
            widget.chosen = chosen.test(i);
            widget.use = () -> choose.accept(index);
        }
    }

    private void addMenu(JMenuItem item, Rectangle box, boolean reachable) {
        boolean option = item instanceof JRadioButtonMenuItem || item instanceof JCheckBoxMenuItem;
        Widget widget = add(item, option ? "option" : "menu", box, item.getText());
        widget.enabled &= reachable;
        widget.chosen = option && item.isSelected();
        widget.use = box.isEmpty() ? () -> Waits.doClick(item) : null;
        if (item instanceof JMenu menu) {
            widget.listens = has(menu, MouseListener.class) || has(menu, javax.swing.event.MenuListener.class);
            for (Component inner : menu.getMenuComponents()) {
                if (inner instanceof JMenuItem next && next.isVisible()) {
                    addMenu(next, new Rectangle(), widget.enabled);
                }
            }
        }
    }

    private void addMenu(MenuItem item, boolean reachable) {
        CheckboxMenuItem option = item instanceof CheckboxMenuItem box ? box : null;
        Widget widget = new Widget(pane.idOf(item, -1), option == null ? "menu" : "option", new Rectangle(), item.getLabel());
        widget.enabled = reachable && item.isEnabled();
        widget.chosen = option != null && option.getState();
        widget.listens = !(item instanceof Menu);
        widget.use = () -> {
            if (option != null) {
                option.setState(!option.getState());
                Control.changed(option, option.getLabel(), option.getState());
            } else if (widget.listens) {
                Events.post(new ActionEvent(item, ActionEvent.ACTION_PERFORMED, item.getActionCommand()));
            }
        };
        if (!widget.text.equals("-")) {
            found.add(widget);
        }
        for (int i = 0; item instanceof Menu menu && i < menu.getItemCount(); i++) {
            addMenu(menu.getItem(i), widget.enabled);
        }
    }

    private boolean listens(Component component) {
        if (has(component, MouseListener.class) || HANDLES.get(component.getClass())) {
            return true;
        } else if (!(component instanceof ItemSelectable || component instanceof Button)) {
            return false;
        }
        for (Component above = component; above != null && !(component instanceof JComponent); above = above.getParent()) {
            if (ACTS.get(above.getClass())) {
                return true;
            }
        }
        return has(component, ActionListener.class) || has(component, ItemListener.class)
                || readyMade && component instanceof JButton;
    }

    private static String textOf(JTextComponent field) {
        try {
            return field.getDocument().getText(0, field.getDocument().getLength());
        } catch (BadLocationException e) {
            return "";
        }
    }
}
