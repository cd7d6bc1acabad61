// What the system would keep for one window, panel, canvas or AWT widget: its pixels, and its place on the screen.
package boardmark.host;

import java.awt.*;
import java.awt.event.ComponentEvent;
import java.awt.event.PaintEvent;
import java.awt.image.BufferedImage;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import javax.swing.RootPaneContainer;
import sun.font.FontDesignMetrics;
import sun.java2d.SunGraphics2D;

final class Peer implements InvocationHandler {
    static final int LARGEST = 4000;
    static final Map<Component, Peer> ALL = Collections.synchronizedMap(new IdentityHashMap<>());
    private static final Font FONT = new Font(Font.DIALOG, Font.PLAIN, 12);

    final Component target;
    final Control control;
    /** One pixel, unless a picture may be wanted. Null until something is painted. */
    BufferedImage pixels;
    private Dimension size;
    private Color background;

    Peer(Component target) {
        this.target = target;
        control = target instanceof Container || target instanceof Canvas ? null : new Control(target);
        size = target.getBounds().getSize();
        ALL.put(target, this);
        if (target instanceof Window && !target.isFontSet()) {
            target.setFont(FONT);
        }
        if (target instanceof Window && !target.isForegroundSet()) {
            target.setForeground(Color.BLACK);
        }
        if (target instanceof Window && !target.isBackgroundSet()) {
            target.setBackground(Color.WHITE);
        }
        background = target.getBackground();
        expose();
    }

    /** The peer whose pixels a component is painted on. Null if it has none yet. */
    static Peer of(Component component) {
        while (component != null && !ALL.containsKey(component)) {
            component = component.getParent();
        }
        return ALL.get(component);
    }

    /** As on Windows 10 and 11, which most heights that programs allow for a title bar are taken from. */
    static Insets insets(Component target) {
        boolean framed = target instanceof Frame frame && !frame.isUndecorated()
                || target instanceof Dialog dialog && !dialog.isUndecorated();
        return framed ? new Insets(31, 8, 8, 8) : new Insets(0, 0, 0, 0);
    }

    static Point onScreen(Component component) {
        Point at = component.getBounds().getLocation();
        if (!(component instanceof Window) && component.getParent() != null) {
            Point parent = onScreen(component.getParent());
            at.translate(parent.x, parent.y);
        }
        return at;
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws AWTException {
        switch (method.getName()) {
            case "getGraphics": return graphics();
            case "getInsets": return insets(target);
            case "getFontMetrics": return FontDesignMetrics.getMetrics((Font) arguments[0]);
            case "getLocationOnScreen": return onScreen(target);
            case "getColorModel": return Display.CONFIGURATION.getColorModel();
            case "getGraphicsConfiguration": return Display.CONFIGURATION;
            case "getAppropriateGraphicsConfiguration": return arguments[0];
            case "isFocusable": return control != null && !(target instanceof Label);
            case "createBuffers": throw new AWTException("no page flipping"); // AWT then copies from an image
            case "createVolatileImage":
                return Display.CONFIGURATION.createCompatibleVolatileImage((int) arguments[0], (int) arguments[1]);
            case "createImage": return image((int) arguments[0], (int) arguments[1]);
            case "setVisible": show((boolean) arguments[0]); return null;
            case "setBounds": resized(new Dimension((int) arguments[2], (int) arguments[3])); return null;
            case "setState": maximize(); return null;
            case "setBackground": recolored((Color) arguments[0]); return null;
            case "dispose": ALL.remove(target); return null;
            case "handleEvent": handle((AWTEvent) arguments[0]); return null;
            case "getPreferredSize", "getMinimumSize": return control == null ? target.getSize() : control.size(arguments);
            default: return control == null ? null : control.answer(method.getName(), arguments);
        }
    }

    private void show(boolean shown) {
        if (target instanceof Window window) {
            Turns.server.panes.show(window, shown);
            if (shown) {
                maximize();
                Events.post(new ComponentEvent(target, ComponentEvent.COMPONENT_RESIZED)); // which lays it out
            }
        }
        expose();
    }

    private void maximize() {
        if (target instanceof Frame frame && frame.getExtendedState() == Frame.MAXIMIZED_BOTH) {
            frame.setBounds(Display.CONFIGURATION.getBounds());
        }
    }

    private void resized(Dimension to) {
        if (!to.equals(size)) {
            size = to;
            pixels = null;
            if (target instanceof Window) {
                Events.post(new ComponentEvent(target, ComponentEvent.COMPONENT_RESIZED));
            }
            expose();
        }
    }

    private void recolored(Color to) {
        if (!to.equals(background)) { // many a program sets it in each painting
            background = to;
            expose();
        }
    }

    private void expose() {
        if (control == null) {
            Events.post(new PaintEvent(target, PaintEvent.PAINT, new Rectangle(LARGEST, LARGEST)));
        }
    }

    private void handle(AWTEvent event) {
        if (control != null) {
            control.handle(event);
        } else if (event instanceof PaintEvent paint && target.isShowing() && size.width > 0 && size.height > 0
                && Painter.matters(this) && !target.getIgnoreRepaint()) {
            Rectangle area = paint.getUpdateRect().intersection(new Rectangle(size));
            Graphics graphics = graphics();
            graphics.setClip(area);
            Writing.erase(pixels, area);
            if (paint.getID() == PaintEvent.UPDATE) {
                target.update(graphics);
                return;
            }
            if (!(target instanceof RootPaneContainer)) {
                graphics.clearRect(area.x, area.y, area.width, area.height);
            }
            target.paint(graphics);
        }
    }

    private Graphics graphics() {
        if (pixels == null) {
            boolean wanted = Turns.server.camera.wantsPixels();
            pixels = image(wanted ? Math.max(1, Math.min(size.width, LARGEST)) : 1,
                    wanted ? Math.max(1, Math.min(size.height, LARGEST)) : 1);
        }
        Painter.notePainting(this);
        Graphics2D graphics = pixels.createGraphics();
        if (Painter.discards) {
            ((SunGraphics2D) graphics).setDevClip(0, 0, 1, 1);
        }
        return graphics;
    }

    private BufferedImage image(int width, int height) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB) {
            @Override
            public Graphics2D createGraphics() {
                Graphics2D graphics = super.createGraphics();
                graphics.setColor(target.getForeground());
                graphics.setBackground(target.getBackground());
                graphics.setFont(target.getFont());
                return graphics;
            }
        };
        image.createGraphics().clearRect(0, 0, width, height);
        return image;
    }
}
