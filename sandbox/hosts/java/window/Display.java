// A screen that exists only in memory. The JVM starts headless, so it never loads the code for a real one.
package boardmark.host;

import java.awt.*;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.VolatileImage;
import java.util.concurrent.atomic.AtomicBoolean;
import sun.java2d.SunGraphicsEnvironment;

final class Display extends SunGraphicsEnvironment {
    static final int WIDTH = 1920, HEIGHT = 1080;
    /** These link to the real screen's library, unless they are loaded while the JVM is still headless. */
    private static final String LINKED = """
            AWTEvent Button Checkbox CheckboxMenuItem Choice Color Component Container Cursor Dialog Dimension Event
            FileDialog Font FontMetrics Frame Insets KeyboardFocusManager Label List Menu MenuBar MenuComponent
            MenuItem Rectangle ScrollPane ScrollPaneAdjustable Scrollbar TextArea TextComponent TextField Toolkit
            TrayIcon Window event.InputEvent event.KeyEvent event.MouseEvent""";

    private static final GraphicsConfiguration MEMORY =
            new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics().getDeviceConfiguration();
    static final GraphicsConfiguration CONFIGURATION = new Configuration();
    private static final GraphicsDevice DEVICE = new Device();

    static void install() {
        for (String name : LINKED.split("\\s")) {
            Internals.load("java.awt." + name);
        }
        ((AtomicBoolean) Internals.get("java.awt.Window", "beforeFirstWindowShown")).set(false); // no splash to close
        Internals.set("java.awt.Toolkit", "toolkit", new Peers());
        Internals.set("java.awt.GraphicsEnvironment$LocalGE", "INSTANCE", new Display());
        Internals.set("java.awt.GraphicsEnvironment", "headless", Boolean.FALSE);
    }

    static boolean hasFonts() {
        try {
            Graphics2D graphics = new BufferedImage(9, 9, BufferedImage.TYPE_INT_RGB).createGraphics();
            graphics.drawString("X", 0, 9);
            return graphics.getFontMetrics().stringWidth("X") > 0;
        } catch (RuntimeException | LinkageError | InternalError e) {
            return false;
        }
    }

    @Override protected int getNumScreens() { return 1; }
    @Override protected GraphicsDevice makeScreenDevice(int screen) { return DEVICE; }
    @Override public boolean isDisplayLocal() { return true; }
    @Override public Rectangle getMaximumWindowBounds() { return CONFIGURATION.getBounds(); }
    @Override public Point getCenterPoint() { return new Point(WIDTH / 2, HEIGHT / 2); }

    private static final class Device extends GraphicsDevice {
        @Override public int getType() { return TYPE_RASTER_SCREEN; }
        @Override public String getIDstring() { return "screen"; }
        @Override public GraphicsConfiguration getDefaultConfiguration() { return CONFIGURATION; }
        @Override public GraphicsConfiguration[] getConfigurations() { return new GraphicsConfiguration[] {CONFIGURATION}; }
    }

    private static final class Configuration extends GraphicsConfiguration {
        @Override public GraphicsDevice getDevice() { return DEVICE; }
        @Override public ColorModel getColorModel() { return MEMORY.getColorModel(); }
        @Override public ColorModel getColorModel(int transparency) { return MEMORY.getColorModel(transparency); }
        @Override public AffineTransform getDefaultTransform() { return new AffineTransform(); }
        @Override public AffineTransform getNormalizingTransform() { return new AffineTransform(); }
        @Override public Rectangle getBounds() { return new Rectangle(WIDTH, HEIGHT); }
        @Override public boolean isTranslucencyCapable() { return true; }

        @Override
        public VolatileImage createCompatibleVolatileImage(int width, int height, ImageCapabilities wanted, int alpha) {
            return MEMORY.createCompatibleVolatileImage(width, height, alpha);
        }
    }
}
