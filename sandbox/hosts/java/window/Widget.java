// One thing that shows in a pane, as the grader is told of it.
package boardmark.host;

import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;
import java.util.regex.Pattern;
import javax.swing.Icon;

final class Widget {
    private static final int ICON_SAMPLE = 24;
    private static final Pattern BREAK = Pattern.compile("(?i)<(br|/p|/div|/h\\d|/li|/tr)\\b[^>]*>");
    private static final Pattern TAG = Pattern.compile("(?is)<style.*?</style>|<[^>]*>");
    private static final Pattern NUMBERED = Pattern.compile("&#(\\d{1,5});");

    final int id;
    final String kind, text;
    final Rectangle box;
    String look = "";
    boolean enabled = true, chosen, listens;
    /** Uses it without the pointer. Null if only a click does. */
    Runnable use;
    Component component;

    Widget(int id, String kind, Rectangle box, String text) {
        this.id = id;
        this.kind = kind;
        this.box = box;
        this.text = text == null ? "" : text.regionMatches(true, 0, "<html>", 0, 6) ? plain(text) : text;
    }

    static String look(Color background, Color foreground, String icon) {
        return hex(background) + " " + hex(foreground) + " " + icon;
    }

    static String checksum(Icon icon, Component owner) {
        if (icon == null || icon.getIconWidth() <= 0 || icon.getIconHeight() <= 0) {
            return "";
        }
        BufferedImage sample = new BufferedImage(ICON_SAMPLE, ICON_SAMPLE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = sample.createGraphics();
        graphics.scale((double) ICON_SAMPLE / icon.getIconWidth(), (double) ICON_SAMPLE / icon.getIconHeight());
        icon.paintIcon(owner, graphics, 0, 0);
        return Integer.toHexString(Arrays.hashCode(((DataBufferInt) sample.getRaster().getDataBuffer()).getData()));
    }

    private static String hex(Color color) {
        return "#" + Integer.toHexString((color == null ? 0 : color.getRGB()) | 0xff000000).substring(2);
    }

    private static String plain(String html) {
        String text = TAG.matcher(BREAK.matcher(html.replaceAll("\\s+", " ")).replaceAll("\n")).replaceAll("");
        text = NUMBERED.matcher(text).replaceAll(found ->
                java.util.regex.Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1)))));
        return text.replace("&nbsp;", " ").replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"")
                .replace("&amp;", "&").replaceAll(" *\n *", "\n").strip();
    }

    void write(StringBuilder out) {
        out.append("{\"id\":").append(id).append(",\"kind\":\"").append(kind).append("\",\"box\":[").append(box.x)
                .append(',').append(box.y).append(',').append(box.width).append(',').append(box.height);
        Json.quote(text, out.append("],\"look\":\"").append(look).append("\",\"text\":"));
        out.append(enabled ? "" : ",\"enabled\":false").append(chosen ? ",\"chosen\":true" : "")
                .append(listens ? ",\"listens\":true}" : "}");
    }
}
