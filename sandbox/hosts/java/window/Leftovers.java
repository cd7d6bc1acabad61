// Removes what a run has left in AWT and Swing, so that the next finds them as a new JVM would.
package boardmark.host;

import java.awt.Component;
import java.awt.KeyEventDispatcher;
import java.awt.KeyboardFocusManager;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.AWTEventListenerProxy;
import java.util.List;
import javax.swing.*;
import javax.swing.plaf.metal.MetalLookAndFeel;
import javax.swing.plaf.metal.OceanTheme;
import sun.awt.AppContext;

final class Leftovers {
    private static final int SWING_WORKERS = 10;
    private static LookAndFeel look;
    /** The program has put something into the look's defaults. */
    private static boolean changed;

    static {
        UIManager.getDefaults().addPropertyChangeListener(event -> changed = true);
    }

    private Leftovers() {}

    @SuppressWarnings("unchecked")
    static List<KeyEventDispatcher> keyDispatchers() {
        Object all = Internals.call(KeyboardFocusManager.getCurrentKeyboardFocusManager(), "getKeyEventDispatchers");
        return all == null ? List.of() : (List<KeyEventDispatcher>) all;
    }

    /** On the event thread. */
    static void remove() {
        MenuSelectionManager.defaultManager().clearSelectedPath();
        for (Component component : List.copyOf(Peer.ALL.keySet())) {
            if (component instanceof Window && component.isDisplayable()) {
                Internals.call(component, "doDispose"); // not any `dispose` of the program's
            }
        }
        Peer.ALL.clear();
        SwingTimers.stopAll();
        keyDispatchers().forEach(KeyboardFocusManager.getCurrentKeyboardFocusManager()::removeKeyEventDispatcher);
        for (var each : Toolkit.getDefaultToolkit().getAWTEventListeners()) {
            if (each instanceof AWTEventListenerProxy proxy && Painter.isOwn(proxy.getListener())) {
                Toolkit.getDefaultToolkit().removeAWTEventListener(proxy.getListener());
            }
        }
        AppContext context = AppContext.getAppContext();
        context.remove(Window.class);
        context.remove(Internals.get("javax.swing.SwingUtilities", "sharedOwnerFrameKey"));
        context.put(SwingWorker.class, new Pool(SWING_WORKERS, work -> {
            Thread worker = new Thread(work);
            worker.setDaemon(true);
            return worker;
        }));
        context.remove(Internals.get("javax.swing.SwingWorker", "DO_SUBMIT_KEY"));
        JOptionPane.setRootFrame(null);
        JFrame.setDefaultLookAndFeelDecorated(false);
        JDialog.setDefaultLookAndFeelDecorated(false);
        ToolTipManager.sharedInstance().setEnabled(false);
        restoreLook();
        Painter.install();
        Pointer.reset();
        Writing.reset();
        Waits.reset();
    }

    private static void restoreLook() {
        if (UIManager.getLookAndFeel() != look || changed) {
            UIManager.getDefaults().clear();
            try {
                MetalLookAndFeel.setCurrentTheme(new OceanTheme());
                UIManager.setLookAndFeel(look = new MetalLookAndFeel());
                changed = false;
            } catch (UnsupportedLookAndFeelException e) {
                throw new LinkageError("Metal", e);
            }
        }
    }
}
