// Does what a watching person would in one scene's pauses: takes a look, and closes a dialog that only tells.
package boardmark.host;

import java.util.List;
import javax.swing.JButton;

final class Pauses {
    private static final long LONG = 250 * Time.MILLI;
    private static final int OF_AN_ANIMATION = 30, WHOLE_FRAMES = 2;

    private final WindowServer server;
    private final long beganWall = System.nanoTime();
    private long lookedAt = Time.now;
    private int count, wholeFrames;

    Pauses(WindowServer server) {
        this.server = server;
    }

    /** Frames that are painted from scratch owe nothing to earlier ones, so a few of them are proof enough. */
    boolean areOfAnAnimation() {
        return count > OF_AN_ANIMATION || wholeFrames >= WHOLE_FRAMES && count > 2 * WHOLE_FRAMES;
    }

    void noteFrame(boolean fromScratch) {
        wholeFrames = fromScratch ? wholeFrames + 1 : 0;
    }

    /** Every thread waits, and the clock is about to move on. Says whether there is now something to do first. */
    boolean before(long until) {
        Panes.Pane dialog = server.panes.newDialog();
        boolean last = until == Turns.NEVER, looks = !last && until - lookedAt >= LONG;
        boolean shoots = looks && (until - Time.now >= LONG || server.camera.seesOtherTexts()); // frames may fill it
        if ((shoots || dialog != null || last) && Painter.catchUp() || last && server.panes.enlarge()
                || dialog != null && closes(dialog)) {
            return true;
        }
        if (shoots) {
            server.camera.shootIfChanged();
        }
        lookedAt = looks ? until : lookedAt;
        if (++count > OF_AN_ANIMATION / 3 && Events.isFree() && isHalfSpent()) {
            Turns.stopTheClock(); // a costly animation is left running, before it meets the limit
        }
        return false;
    }

    private boolean closes(Panes.Pane dialog) {
        dialog.seen = true;
        server.camera.shoot(true);
        List<Widget> asked = Widgets.of(dialog);
        asked.removeIf(widget -> !widget.listens && !widget.kind.equals("field") && !widget.kind.equals("option"));
        if (asked.size() == 1 && asked.get(0).component instanceof JButton button
                && (Panes.readyMade(dialog.window).getOptions() == null || "OK".equalsIgnoreCase(button.getText()))) {
            Events.post(() -> Waits.doClick(button));
            return true;
        }
        return false;
    }

    private boolean isHalfSpent() {
        return System.nanoTime() - beganWall > server.seconds * Time.SECOND / 2
                && server.stepBegan >= 0 && Channel.cpuSeconds() - server.stepBegan > server.seconds / 2;
    }
}
