// Puts a pane's picture together from its peers, and encodes it or its patches.
package boardmark.host;

import java.awt.Component;
import java.awt.Container;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;
import java.util.zip.Deflater;

final class Pixels {
    private static final int PATCH = 12;

    private Pixels() {}

    static BufferedImage of(Panes.Pane pane) {
        Rectangle area = pane.area();
        BufferedImage picture = new BufferedImage(area.width, area.height, BufferedImage.TYPE_INT_RGB);
        Graphics graphics = picture.createGraphics();
        graphics.translate(-area.x, -area.y);
        paint(pane.window, graphics);
        return picture;
    }

    private static void paint(Component component, Graphics graphics) {
        Peer peer = Peer.ALL.get(component);
        if (peer != null && peer.control != null) {
            peer.control.paint(graphics);
        } else if (peer != null && peer.pixels != null) {
            graphics.drawImage(peer.pixels, 0, 0, null);
        } else if (peer != null) {
            graphics.setColor(component.getBackground());
            graphics.fillRect(0, 0, Peer.LARGEST, Peer.LARGEST);
        }
        Component[] children = component instanceof Container parent ? parent.getComponents() : new Component[0];
        for (int i = children.length - 1; i >= 0 && Peer.ALL.size() > 1; i--) {
            Rectangle box = children[i].getBounds();
            if (children[i].isVisible()) {
                paint(children[i], graphics.create(box.x, box.y, box.width, box.height));
            }
        }
    }

    static String compressed(BufferedImage picture) {
        int[] pixels = pixels(picture);
        byte[] bytes = new byte[3 * pixels.length], chunk = new byte[1 << 14];
        for (int i = 0; i < pixels.length; i++) {
            bytes[3 * i] = (byte) (pixels[i] >> 16);
            bytes[3 * i + 1] = (byte) (pixels[i] >> 8);
            bytes[3 * i + 2] = (byte) pixels[i];
        }
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        deflater.setInput(bytes);
        deflater.finish();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        while (!deflater.finished()) {
            out.write(chunk, 0, deflater.deflate(chunk));
        }
        deflater.end();
        return Base64.getEncoder().encodeToString(out.toByteArray());
    }

    /** What lies outside the picture is black. */
    static String patches(BufferedImage picture, List<Rectangle> boxes) {
        int[] pixels = pixels(picture);
        int width = picture.getWidth(), height = picture.getHeight(), at = 0;
        byte[] bytes = new byte[3 * PATCH * PATCH * boxes.size()];
        for (Rectangle box : boxes) {
            for (int cell = 0; cell < PATCH * PATCH; cell++) {
                int row = cell / PATCH, column = cell % PATCH;
                int top = box.y + row * box.height / PATCH, left = box.x + column * box.width / PATCH;
                int bottom = Math.max(top + 1, box.y + (row + 1) * box.height / PATCH);
                int right = Math.max(left + 1, box.x + (column + 1) * box.width / PATCH);
                int red = 0, green = 0, blue = 0, count = (bottom - top) * (right - left);
                for (int y = Math.max(0, top); y < Math.min(bottom, height); y++) {
                    for (int i = y * width + Math.max(0, left), end = y * width + Math.min(right, width); i < end; i++) {
                        red += pixels[i] >> 16 & 0xff;
                        green += pixels[i] >> 8 & 0xff;
                        blue += pixels[i] & 0xff;
                    }
                }
                bytes[at++] = (byte) (red / count);
                bytes[at++] = (byte) (green / count);
                bytes[at++] = (byte) (blue / count);
            }
        }
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static int[] pixels(BufferedImage picture) {
        return ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
    }
}
