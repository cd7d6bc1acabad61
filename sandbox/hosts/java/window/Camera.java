// Takes the stills of one scene.
package boardmark.host;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

final class Camera {
    private static final int FIRST_KEPT = 8, LAST_KEPT = 4;

    /** One pane of a still. Its JSON lacks the pictures, and the closing brace. */
    private record View(String json, BufferedImage picture, boolean patched) {}

    private final Panes panes;
    private final boolean pictures;
    private final long patchedPane;
    private final List<Rectangle> patches = new ArrayList<>();
    private final List<List<View>> stills = new ArrayList<>();
    private List<String> last = List.of(), lastTexts = List.of();
    private int paintings;
    /** The grader doesn't have this scene already. */
    boolean wanted;

    Camera(Panes panes, Map<String, Object> shots) {
        this.panes = panes;
        pictures = Boolean.TRUE.equals(shots.get("pictures"));
        patchedPane = (Long) shots.getOrDefault("pane", 0L);
        for (Object patch : Json.list(shots.getOrDefault("patches", List.of()))) {
            int[] sides = Json.list(patch).stream().mapToInt(side -> ((Long) side).intValue()).toArray();
            patches.add(new Rectangle(sides[0], sides[1], sides[2], sides[3]));
        }
    }

    boolean wantsPixels() {
        return pictures || !patches.isEmpty();
    }

    void shootIfChanged() {
        shoot(paintings != Painter.paintings);
    }

    /** Whether any text differs from the last still's, wherever it has moved to. */
    boolean seesOtherTexts() {
        return !texts().equals(lastTexts);
    }

    private List<String> texts() {
        return panes.showing().stream().flatMap(pane -> Widgets.of(pane).stream()).map(widget -> widget.text).toList();
    }

    /** The last still of a scene, which always has one. */
    void finish() {
        shoot(paintings != Painter.paintings || stills.isEmpty());
    }

    /** Unless it is forced, only if a widget or a text has changed. */
    synchronized void shoot(boolean forced) {
        List<Panes.Pane> showing = panes.showing();
        List<String> described = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        showing.forEach(pane -> described.add(describe(pane, texts)));
        if (!forced && described.equals(last)) {
            return;
        }
        last = described;
        lastTexts = texts;
        paintings = Painter.paintings;
        List<View> still = new ArrayList<>();
        for (int i = 0; wanted && i < showing.size(); i++) {
            Panes.Pane pane = showing.get(i);
            boolean patched = pane.id == patchedPane && !patches.isEmpty();
            boolean seen = (pictures || patched) && Panes.readyMade(pane.window) == null;
            still.add(new View(described.get(i), seen ? Pixels.of(pane) : null, patched));
        }
        if (stills.size() == FIRST_KEPT + LAST_KEPT) {
            stills.remove(FIRST_KEPT);
        }
        stills.add(still);
    }

    /** Writes the scene's stills as a list, and forgets them. */
    synchronized void write(StringBuilder out) {
        out.append('[');
        for (int i = 0; wanted && i < stills.size(); i++) {
            out.append(i == 0 ? "" : ",").append("{\"panes\":[");
            String comma = "";
            for (View view : stills.get(i)) {
                out.append(comma).append(view.json);
                if (view.picture != null && pictures) {
                    out.append(",\"picture\":\"").append(Pixels.compressed(view.picture)).append('"');
                }
                if (view.picture != null && view.patched) {
                    out.append(",\"patches\":\"").append(Pixels.patches(view.picture, patches)).append('"');
                }
                out.append('}');
                comma = ",";
            }
            out.append("]}");
        }
        out.append(']');
        stills.clear();
    }

    private static String describe(Panes.Pane pane, List<String> texts) {
        Rectangle area = pane.area();
        StringBuilder out = new StringBuilder(2048).append("{\"id\":").append(pane.id);
        Json.quote(pane.title(), out.append(",\"title\":"));
        out.append(",\"size\":[").append(area.width).append(',').append(area.height).append("],\"modal\":")
                .append(pane.isModal()).append(",\"widgets\":[");
        String comma = "";
        for (Widget widget : Widgets.of(pane)) {
            texts.add(widget.text);
            widget.write(out.append(comma));
            comma = ",";
        }
        return out.append(']').toString();
    }
}
