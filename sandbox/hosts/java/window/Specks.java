// Tells whether a frame is painted from scratch, by altering a few pixels too slightly to see.
package boardmark.host;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;

final class Specks {
    private static final int ALONG_A_SIDE = 7;

    private record Speck(BufferedImage image, int x, int y, int colour) {}

    private final List<Speck> specks = new ArrayList<>();

    void scatter(BufferedImage image, Rectangle dirty) {
        Rectangle area = dirty.intersection(new Rectangle(image.getWidth(), image.getHeight()));
        for (int n = 0; Math.min(area.width, area.height) >= ALONG_A_SIDE && n < ALONG_A_SIDE * ALONG_A_SIDE; n++) {
            int x = area.x + n % ALONG_A_SIDE * (area.width - 1) / (ALONG_A_SIDE - 1);
            int y = area.y + n / ALONG_A_SIDE * (area.height - 1) / (ALONG_A_SIDE - 1);
            Speck speck = new Speck(image, x, y, image.getRGB(x, y) ^ 1);
            image.setRGB(x, y, speck.colour);
            specks.add(speck);
        }
    }

    /** Removes those that are left. Says whether all were painted over. */
    boolean sweep() {
        boolean covered = !specks.isEmpty();
        for (Speck speck : specks) {
            if (speck.image.getRGB(speck.x, speck.y) == speck.colour) {
                speck.image.setRGB(speck.x, speck.y, speck.colour ^ 1);
                covered = false;
            }
        }
        return covered;
    }
}
