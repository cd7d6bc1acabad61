// Notes the strings that the program draws, and follows them from image to image until they are painted over.
package boardmark.host;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferStrategy;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import sun.awt.image.SurfaceManager;
import sun.java2d.SunGraphics2D;

public final class Writing {
    private static final int MOST_ON_AN_IMAGE = 1000;
    private static final Map<Object, List<Text>> TEXTS = Collections.synchronizedMap(new WeakHashMap<>());

    record Text(String text, Rectangle box, int baseline, Color color) {}

    private Writing() {}

    static void reset() {
        TEXTS.clear();
    }

    static List<Text> on(Image image) {
        return image == null ? List.of() : TEXTS.getOrDefault(surface(image), List.of());
    }

    static void erase(Image image, Rectangle area) {
        if (!on(image).isEmpty()) {
            on(image).removeIf(text -> text.box.intersects(area));
        }
    }

    /** In reading order. A word joins the one that ends just before it. Single letters may be marks, and don't. */
    static List<Text> lines(Image image) {
        List<Text> pieces = new ArrayList<>(on(image)), lines = new ArrayList<>();
        pieces.sort(Comparator.comparingInt(Text::baseline).thenComparingInt(text -> text.box.x));
        for (Text piece : pieces) {
            Text last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
            int gap = last == null ? 0 : piece.box.x - last.box.x - last.box.width, height = piece.box.height;
            if (last != null && last.baseline == piece.baseline && gap < height && gap > -last.box.width / 2
                    && (last.text.strip().length() > 1 || piece.text.strip().length() > 1)) {
                String space = Math.abs(gap) > 1 && !last.text.endsWith(" ") && !piece.text.startsWith(" ") ? " " : "";
                lines.set(lines.size() - 1,
                        new Text(last.text + space + piece.text, last.box.union(piece.box), last.baseline, last.color));
            } else {
                lines.add(piece);
            }
        }
        return lines;
    }

    public static void drawString(Graphics graphics, String text, int x, int y) {
        graphics.drawString(text, x, y);
        note(graphics, text, x, y);
    }

    public static void drawString(Graphics2D graphics, String text, float x, float y) {
        graphics.drawString(text, x, y);
        note(graphics, text, (int) x, (int) y);
    }

    public static void drawString(Graphics2D graphics, String text, int x, int y) {
        drawString((Graphics) graphics, text, x, y);
    }

    public static void drawChars(Graphics graphics, char[] text, int from, int length, int x, int y) {
        drawString(graphics, new String(text, from, length), x, y);
    }

    public static void fillRect(Graphics graphics, int x, int y, int width, int height) {
        graphics.fillRect(x, y, width, height);
        if (graphics.getColor().getAlpha() == 255 && graphics instanceof SunGraphics2D real
                && real.compositeState == SunGraphics2D.COMP_ISCOPY) {
            cover(graphics, x, y, width, height);
        }
    }

    public static void clearRect(Graphics graphics, int x, int y, int width, int height) {
        graphics.clearRect(x, y, width, height);
        cover(graphics, x, y, width, height);
    }

    public static boolean drawImage(Graphics graphics, Image image, int x, int y, ImageObserver observer) {
        copy(graphics, image, x, y, -1, -1);
        return graphics.drawImage(image, x, y, observer);
    }

    public static boolean drawImage(Graphics graphics, Image image, int x, int y, int w, int h, ImageObserver observer) {
        copy(graphics, image, x, y, w, h);
        return graphics.drawImage(image, x, y, w, h, observer);
    }

    public static void drawImage(Graphics2D graphics, BufferedImage image, BufferedImageOp filter, int x, int y) {
        copy(graphics, image, x, y, -1, -1);
        graphics.drawImage(image, filter, x, y);
    }

    /** The strings on a strategy's back buffer are those of one frame. */
    public static void show(BufferStrategy buffers) {
        Graphics back = buffers.getDrawGraphics();
        List<Text> frame = back instanceof SunGraphics2D real ? TEXTS.remove(real.getSurfaceData()) : null;
        for (Peer peer : List.copyOf(Peer.ALL.values())) {
            if (Internals.call(peer.target, "getBufferStrategy") == buffers && peer.pixels != null) {
                TEXTS.put(surface(peer.pixels), frame == null ? new ArrayList<>() : frame);
            }
        }
        Waits.show(buffers);
    }

    private static Object surface(Image image) {
        boolean drawable = image instanceof BufferedImage || image instanceof java.awt.image.VolatileImage;
        return drawable ? SurfaceManager.getManager(image).getPrimarySurfaceData() : image;
    }

    private static Rectangle placed(SunGraphics2D graphics, Rectangle2D box) {
        return graphics.transform.createTransformedShape(box).getBounds();
    }

    private static void note(Graphics graphics, String text, int x, int y) {
        if (graphics instanceof SunGraphics2D real && !text.isBlank() && graphics.getColor().getAlpha() > 0) {
            FontMetrics font = graphics.getFontMetrics();
            Rectangle box = new Rectangle(x, y - font.getAscent(), font.stringWidth(text), font.getHeight());
            add(real, text, box, y, graphics.getColor());
        }
    }

    /** It takes the place of one that began at the same point, and of its own shadow. */
    private static void add(SunGraphics2D graphics, String text, Rectangle box, int baseline, Color color) {
        if (graphics.getClip() != null && !graphics.getClip().intersects(box)) {
            return;
        }
        Text added = new Text(text, placed(graphics, box), placed(graphics, new Rectangle(box.x, baseline, 1, 1)).y, color);
        List<Text> texts = TEXTS.computeIfAbsent(graphics.getSurfaceData(), surface -> new ArrayList<>());
        texts.removeIf(old -> Math.abs(old.box.x - added.box.x) + Math.abs(old.baseline - added.baseline)
                <= (old.text.equals(text) ? added.box.height / 4 + 2 : 0));
        if (texts.size() < MOST_ON_AN_IMAGE) {
            texts.add(added);
        }
    }

    private static void cover(Graphics graphics, int x, int y, int width, int height) {
        if (graphics instanceof SunGraphics2D real && TEXTS.containsKey(real.getSurfaceData())) {
            Rectangle box = new Rectangle(x, y, width, height);
            Rectangle area = placed(real, real.getClip() == null ? box : box.intersection(real.getClipBounds()));
            TEXTS.get(real.getSurfaceData()).removeIf(text -> area.contains(text.box.getCenterX(), text.box.getCenterY())
                    && 2 * area.intersection(text.box).width > text.box.width && 3 * area.height > text.box.height);
        }
    }

    private static void copy(Graphics graphics, Image image, int x, int y, int width, int height) {
        if (image == null || !(graphics instanceof SunGraphics2D real) || image.getWidth(null) <= 0) {
            return;
        }
        double across = width < 0 ? 1 : (double) width / image.getWidth(null);
        double down = height < 0 ? 1 : (double) height / image.getHeight(null);
        List<Text> texts = List.copyOf(on(image));
        if (image instanceof java.awt.Transparency kind && kind.getTransparency() == java.awt.Transparency.OPAQUE) {
            cover(graphics, x, y, (int) (across * image.getWidth(null)), (int) (down * image.getHeight(null)));
        }
        for (Text text : texts) {
            Rectangle box = new Rectangle(x + (int) (across * text.box.x), y + (int) (down * text.box.y),
                    (int) (across * text.box.width), (int) (down * text.box.height));
            add(real, text.text, box, y + (int) (down * text.baseline), text.color);
        }
    }
}
