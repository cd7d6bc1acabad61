// Loads the program's images at once, in place of the threads that would. An animated one shows its first frame.
package boardmark.host;

import java.awt.Image;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.awt.image.ImageConsumer;
import java.awt.image.MemoryImageSource;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.ImageIO;

public final class Images {
    /** By their files' contents, from run to run. A program gets a copy of any that it could draw on. */
    private static final Map<ByteBuffer, BufferedImage> DECODED = new ConcurrentHashMap<>();
    private static final Map<java.util.List<Object>, Image> SCALED = new ConcurrentHashMap<>();
    private static final int MOST_KEPT = 64;

    private Images() {}

    static Image named(String name) {
        try {
            return at(Resources.file(name).toURI().toURL());
        } catch (MalformedURLException e) {
            return broken();
        }
    }

    static Image at(URL address) {
        try (InputStream in = Resources.open(address)) {
            return decoded(in.readAllBytes());
        } catch (IOException e) {
            return broken();
        }
    }

    static Image decoded(byte[] data) {
        try {
            BufferedImage image = shared(data);
            return image == null ? broken() : image;
        } catch (IOException | RuntimeException e) {
            return broken();
        }
    }

    public static BufferedImage read(File file) throws IOException {
        File found = Resources.file(file.getPath());
        return found.isFile() ? copy(shared(Files.readAllBytes(found.toPath()))) : ImageIO.read(file);
    }

    public static BufferedImage read(InputStream in) throws IOException {
        return in == null ? ImageIO.read(in) : copy(shared(in.readAllBytes()));
    }

    public static BufferedImage read(URL address) throws IOException {
        try (InputStream in = address == null ? null : Resources.open(address)) {
            return read(in);
        }
    }

    /** The real one filters every pixel anew in each run, and at each move of many a program. */
    public static Image getScaledInstance(Image image, int width, int height, int hints) {
        if (!DECODED.containsValue(image) || SCALED.size() > MOST_KEPT) {
            return image.getScaledInstance(width, height, hints);
        }
        return SCALED.computeIfAbsent(java.util.List.of(image, width, height, hints),
                key -> image.getScaledInstance(width, height, hints));
    }

    private static BufferedImage shared(byte[] data) throws IOException {
        BufferedImage image = DECODED.get(ByteBuffer.wrap(data));
        if (image == null) {
            ImageIO.setUseCache(false);
            image = ImageIO.read(new ByteArrayInputStream(data));
        }
        if (image != null && DECODED.size() < MOST_KEPT) {
            DECODED.put(ByteBuffer.wrap(data), image);
        }
        return image;
    }

    private static BufferedImage copy(BufferedImage image) {
        return image == null ? null
                : new BufferedImage(image.getColorModel(), image.copyData(null), image.isAlphaPremultiplied(), null);
    }

    /** As the toolkit gives for a missing file: it has no size, and drawing it does nothing. */
    private static Image broken() {
        return Toolkit.getDefaultToolkit().createImage(new MemoryImageSource(1, 1, new int[1], 0, 1) {
            @Override
            public void addConsumer(ImageConsumer consumer) {
                consumer.imageComplete(ImageConsumer.IMAGEERROR);
            }
        });
    }
}
