// Runs an applet as a browser would. JDK 26 has no applets, so nothing else refers to this class but by name.
package boardmark.host;

import java.applet.Applet;
import java.applet.AppletContext;
import java.applet.AppletStub;
import java.applet.AudioClip;
import java.awt.Frame;
import java.net.URL;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

@SuppressWarnings("removal")
public final class Applets implements BiConsumer<Object, Map<String, Object>> {
    public static AudioClip newAudioClip(URL address) {
        return Internals.inert(AudioClip.class);
    }

    /** `page` has the width, the height and the parameters that a web page gives it. */
    @Override
    public void accept(Object instance, Map<String, Object> page) {
        Applet applet = (Applet) instance;
        Frame frame = new Frame();
        AppletContext context = Internals.proxy(AppletContext.class, (self, method, given) -> switch (method.getName()) {
            case "getImage" -> Images.at((URL) given[0]);
            case "getAudioClip" -> newAudioClip(null);
            case "showStatus" -> {
                frame.setTitle((String) given[0]);
                yield null;
            }
            default -> null;
        });
        applet.setStub(Internals.proxy(AppletStub.class, (self, method, given) -> switch (method.getName()) {
            case "isActive" -> true;
            case "getAppletContext" -> context;
            case "getCodeBase", "getDocumentBase" -> new java.io.File(FileNames.ROOT).toURI().toURL();
            case "getParameter" -> Json.map(page.get("parameters")).get(((String) given[0]).toLowerCase(Locale.ROOT));
            case "appletResize" -> {
                frame.setSize((int) given[0], (int) given[1]);
                yield null;
            }
            default -> null;
        }));
        frame.setUndecorated(true);
        frame.add(applet);
        frame.addNotify();
        applet.resize(((Long) page.get("width")).intValue(), ((Long) page.get("height")).intValue());
        frame.validate();
        applet.init();
        frame.validate();
        applet.start();
        frame.setVisible(true);
    }
}
