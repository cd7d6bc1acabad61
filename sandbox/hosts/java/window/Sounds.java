// Stands in for the sound system, in silence. A sound is over as soon as it starts, and its file is never read.
package boardmark.host;

import java.io.File;
import java.io.InputStream;
import java.net.URL;
import javax.sound.sampled.*;

public final class Sounds {
    private static final AudioFormat FORMAT = new AudioFormat(44_100, 16, 2, true, false);

    private Sounds() {}

    public static AudioInputStream getAudioInputStream(File file) { return silence(); }
    public static AudioInputStream getAudioInputStream(URL address) { return silence(); }
    public static AudioInputStream getAudioInputStream(InputStream in) { return silence(); }
    public static Clip getClip() { return line(Clip.class); }
    public static SourceDataLine getSourceDataLine(AudioFormat format) { return line(SourceDataLine.class); }
    public static Line getLine(Line.Info info) { return line(info.getLineClass().asSubclass(Line.class)); }
    public static boolean isLineSupported(Line.Info info) { return true; }

    private static AudioInputStream silence() {
        return new AudioInputStream(InputStream.nullInputStream(), FORMAT, 0);
    }

    private static <T> T line(Class<T> type) {
        return Internals.proxy(type, (self, method, arguments) -> switch (method.getName()) {
            case "getFormat" -> FORMAT;
            case "write" -> arguments[2];
            case "getControl" -> arguments[0] instanceof FloatControl.Type kind
                    ? new FloatControl(kind, -80, 6.0206f, 0.01f, 0, 0, "dB") {}
                    : new BooleanControl(BooleanControl.Type.MUTE, false) {};
            default -> null;
        });
    }
}
