// Does for one of AWT's widgets what the system would: holds its text, sizes it, draws it and answers a click.
package boardmark.host;

import java.awt.*;
import java.awt.event.ActionEvent;
import java.awt.event.ItemEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.TextEvent;
import java.util.TreeSet;

final class Control {
    private static final Color FACE = new Color(0xf0f0f0);

    private final Component target;
    private final StringBuffer text = new StringBuffer();
    private final TreeSet<Integer> selected = new TreeSet<>();

    Control(Component target) {
        this.target = target;
        if (target instanceof TextComponent field) {
            text.append(field.getText());
        } else if (target instanceof List list) {
            for (int index : list.getSelectedIndexes()) {
                selected.add(index);
            }
        }
    }

    /** Empty for a component that is not one of these. */
    static String textOf(Component widget) {
        String text = widget instanceof Button button ? button.getLabel()
                : widget instanceof Label label ? label.getText()
                : widget instanceof Checkbox box ? box.getLabel()
                : widget instanceof Choice choice ? choice.getSelectedItem()
                : widget instanceof List list ? String.join("\n", list.getItems())
                : widget instanceof TextComponent field ? field.getText() : null;
        return text == null ? "" : text;
    }

    Object answer(String method, Object[] arguments) {
        switch (method) {
            case "getText": return text.toString();
            case "getSelectedIndexes": return selected.stream().mapToInt(index -> index).toArray();
            case "setText": return replace(arguments[0], 0, text.length());
            case "insert": return replace(arguments[0], (int) arguments[1], (int) arguments[1]);
            case "replaceRange": return replace(arguments[0], (int) arguments[1], (int) arguments[2]);
            case "deselect": return selected.remove(arguments[0]);
            case "select", "removeAll", "delItems":
                if (target instanceof List list && !(list.isMultipleMode() && method.equals("select"))) {
                    selected.clear();
                }
                return method.equals("select") && selected.add((int) arguments[0]);
            default: return null;
        }
    }

    private Object replace(Object with, int start, int end) {
        text.replace(Math.min(start, text.length()), end, with == null ? "" : (String) with);
        Events.post(new TextEvent(target, TextEvent.TEXT_VALUE_CHANGED));
        return null;
    }

    /** A text field is asked with its columns, a list with its rows, and a text area with both. */
    Dimension size(Object[] asked) {
        FontMetrics font = target.getFontMetrics(target.getFont());
        int line = font.getHeight(), digit = font.charWidth('0'), width = font.stringWidth(textOf(target));
        if (target instanceof TextArea) {
            return new Dimension((asked == null ? 60 : (int) asked[1]) * digit + 20,
                    (asked == null ? 10 : (int) asked[0]) * line + 20);
        } else if (target instanceof List) {
            return new Dimension(15 * digit + 20, (asked == null ? 4 : (int) asked[0]) * line + 4);
        } else if (target instanceof TextField) {
            return new Dimension((asked == null ? width : (int) asked[0] * digit) + 24, line + 8);
        } else if (target instanceof Choice choice) {
            for (int i = 0; i < choice.getItemCount(); i++) {
                width = Math.max(width, font.stringWidth(choice.getItem(i)));
            }
        }
        return new Dimension(width + (target instanceof Button || target instanceof Label ? 14 : 28), line + 8);
    }

    void handle(AWTEvent event) {
        if (event.getID() == MouseEvent.MOUSE_RELEASED && target instanceof Button button) {
            Events.post(new ActionEvent(button, ActionEvent.ACTION_PERFORMED, button.getActionCommand()));
        } else if (event.getID() == MouseEvent.MOUSE_RELEASED && target instanceof Checkbox box) {
            box.setState(box.getCheckboxGroup() != null || !box.getState());
            changed(box, box.getLabel(), box.getState());
        } else if (event.getID() == KeyEvent.KEY_TYPED && target instanceof TextComponent field) {
            char typed = ((KeyEvent) event).getKeyChar();
            if (typed == '\n' && target instanceof TextField) {
                Events.post(new ActionEvent(field, ActionEvent.ACTION_PERFORMED, field.getText()));
            } else if (field.isEditable() && typed != KeyEvent.VK_ESCAPE) {
                replace(String.valueOf(typed), text.length(), text.length());
            }
        }
    }

    static void changed(ItemSelectable source, Object item, boolean on) {
        int state = on ? ItemEvent.SELECTED : ItemEvent.DESELECTED;
        Events.post(new ItemEvent(source, ItemEvent.ITEM_STATE_CHANGED, item, state));
    }

    void paint(Graphics graphics) {
        int width = target.getBounds().width, height = target.getBounds().height;
        boolean flat = target instanceof Label || target instanceof Checkbox;
        graphics.setColor(flat || target.isBackgroundSet() ? target.getBackground()
                : target instanceof Button ? FACE : Color.WHITE);
        graphics.fillRect(0, 0, width, height);
        graphics.setColor(Color.GRAY);
        if (!flat) {
            graphics.drawRect(0, 0, width - 1, height - 1);
        }
        graphics.setColor(target.isEnabled() ? target.getForeground() : Color.GRAY);
        graphics.setFont(target.getFont());
        FontMetrics font = graphics.getFontMetrics();
        String[] lines = ((target instanceof Checkbox box ? box.getState() ? "[x] " : "[ ] " : "") + textOf(target))
                .split("\n");
        boolean many = target instanceof TextArea || target instanceof List;
        int side = target instanceof Label label ? label.getAlignment() : target instanceof Button ? Label.CENTER : 0;
        int y = font.getAscent() + (many ? 2 : (height - font.getHeight()) / 2);
        for (int i = many ? Math.max(0, lines.length - height / font.getHeight()) : 0; i < lines.length; i++) {
            graphics.drawString(lines[i], 3 + side * (width - 6 - font.stringWidth(lines[i])) / 2, y);
            y += font.getHeight();
        }
    }
}
