// The event queue. Its thread takes turns with the program's, and lives on from run to run.
package boardmark.host;

import java.awt.AWTEvent;
import java.awt.EventQueue;
import java.awt.Toolkit;
import java.awt.event.InvocationEvent;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import sun.awt.SunToolkit;

final class Events extends EventQueue {
    /** Of events that each post the next, as when painting asks for a repaint. Later ones come a frame apart. */
    private static final int LONGEST_CHAIN = 12;

    private static final Events QUEUE = new Events();
    private static final Semaphore MAY_CLEAR = new Semaphore(0), CLEARED = new Semaphore(0);
    static volatile Thread thread;

    private final Map<AWTEvent, Integer> links = new IdentityHashMap<>();
    private List<?> firstFilters;
    private int link, depth;
    private volatile boolean free;

    static void install() {
        Toolkit.getDefaultToolkit().getSystemEventQueue().push(QUEUE);
        Turns.end();
        post(() -> {});
    }

    static void post(AWTEvent event) {
        QUEUE.postEvent(event);
    }

    static void post(Runnable task) {
        post(new InvocationEvent(QUEUE, task));
    }

    static boolean isInProgram() {
        return QUEUE.depth > 0;
    }

    /** It is ready for the next event, perhaps inside a modal dialog. */
    static boolean isFree() {
        return QUEUE.free;
    }

    /** After a run, once its other threads are gone. False if the program doesn't let go of this one. */
    static boolean clear(int seconds) throws InterruptedException {
        MAY_CLEAR.release();
        return CLEARED.tryAcquire(seconds, TimeUnit.SECONDS);
    }

    @Override
    public void postEvent(AWTEvent event) {
        if (Thread.currentThread() == thread && link > 0) {
            links.put(event, link);
            if (link > LONGEST_CHAIN && !Turns.over) {
                Turns.at(Time.now + Waits.FRAME, () -> super.postEvent(event));
                return;
            }
        }
        super.postEvent(event);
    }

    @Override
    public AWTEvent getNextEvent() throws InterruptedException {
        thread = Thread.currentThread();
        link = 0;
        SunToolkit.flushPendingEvents();
        while (true) {
            try {
                Waits.rested();
                free = true;
                Turns.await(() -> peekEvent() != null, Turns.NEVER);
                free = false;
                if (peekEvent() != null) {
                    return super.getNextEvent();
                }
            } catch (Stop stop) {
                if (depth > 0) { // inside a modal dialog, and so inside the program
                    throw stop;
                }
                startAfresh();
            }
        }
    }

    private void startAfresh() throws InterruptedException {
        thread.setUncaughtExceptionHandler((failed, error) -> {
            throw new Stop();
        });
        MAY_CLEAR.acquireUninterruptibly();
        Thread.interrupted();
        try {
            Leftovers.remove();
        } catch (RuntimeException | Error e) {
            Turns.server.channel.retire = true;
        }
        for (SunToolkit.flushPendingEvents(); peekEvent() != null; ) {
            super.getNextEvent();
        }
        List<?> filters = (List<?>) Internals.get(thread, "eventFilters"); // each dialog that was left open leaves one
        firstFilters = firstFilters == null ? List.copyOf(filters) : firstFilters;
        filters.retainAll(firstFilters);
        links.clear();
        Turns.reset();
        CLEARED.release();
    }

    @Override
    protected void dispatchEvent(AWTEvent event) {
        Integer before = links.remove(event);
        link = before == null ? 1 : before + 1;
        depth++;
        try {
            super.dispatchEvent(event);
        } catch (Throwable error) {
            Turns.server.uncaughtException(thread, error);
        } finally {
            depth--;
            Thread.interrupted(); // it would end the thread
        }
    }
}
