// Takes the place of the queue that Swing's timers wait in, so that the real ones run by our clock.
package boardmark.host;

import java.awt.event.ActionListener;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import javax.swing.Timer;

final class SwingTimers extends DelayQueue<Delayed> {
    private static final Object OWNER = Internals.call("javax.swing.TimerQueue", "sharedInstance");
    private static final Map<Object, Turns.Turn> RUNNING = new IdentityHashMap<>();

    static void install() {
        Internals.set(OWNER, "running", true); // so it starts no thread
        Internals.set(OWNER, "queue", new SwingTimers());
    }

    static void stopAll() {
        new ArrayList<>(RUNNING.keySet()).forEach(entry -> ((Timer) Internals.get(entry, "timer")).stop());
        RUNNING.clear();
    }

    @Override
    public boolean offer(Delayed entry) {
        Timer timer = (Timer) Internals.get(entry, "timer");
        for (ActionListener listener : timer.getActionListeners()) {
            if (listener.getClass().getName().startsWith("javax.swing.text.DefaultCaret")) {
                return true;
            }
        }
        schedule(entry, timer, timer.getInitialDelay());
        return true;
    }

    @Override
    public boolean remove(Object entry) {
        synchronized (Turns.class) {
            Turns.cancel(RUNNING.remove(entry));
        }
        return true;
    }

    private static void schedule(Delayed entry, Timer timer, int millis) {
        synchronized (Turns.class) {
            RUNNING.put(entry, Turns.at(Time.now + Math.max(1, millis) * Time.MILLI, () -> {
                Internals.call(timer, "post");
                if (timer.isRepeats()) {
                    schedule(entry, timer, timer.getDelay());
                } else {
                    Internals.call(OWNER, "removeTimer", timer);
                }
            }));
        }
    }
}
