// What a program with a window calls in place of the library's sleeps, clocks and starts of threads.
package boardmark.host;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.awt.image.BufferStrategy;
import java.util.Set;
import java.util.concurrent.*;
import java.util.function.BooleanSupplier;
import javax.swing.AbstractButton;

public final class Waits {
    static final long FRAME = 20 * Time.MILLI;
    private static final long LONGEST = 365 * 86_400 * Time.SECOND;
    /** A thread that reads the clock, or goes round an idle loop, so often without a pause has waited a frame. */
    private static final int POLLS_IN_A_FRAME = 1000;

    private static final Set<Thread> STARTING = ConcurrentHashMap.newKeySet();
    private static final ThreadLocal<int[]> POLLS = ThreadLocal.withInitial(() -> new int[1]);

    private Waits() {}

    static void reset() {
        STARTING.clear();
    }

    static long after(TimeUnit unit, long time) {
        return Time.now + Math.max(0, Math.min(unit.toNanos(time), LONGEST));
    }

    static void until(BooleanSupplier ready, long due) throws InterruptedException {
        rested();
        if (Thread.interrupted() || !ready.getAsBoolean() && !Turns.await(ready, due)) {
            throw new InterruptedException("sleep interrupted");
        }
    }

    static void rested() {
        POLLS.get()[0] = 0;
    }

    static void sleep(TimeUnit unit, long time) throws InterruptedException {
        until(() -> false, Math.max(after(unit, time), Time.now + Time.MILLI));
    }

    public static void yield() { poll(POLLS_IN_A_FRAME / 10); }
    public static long currentTimeMillis() { poll(1); return Time.currentTimeMillis(); }
    public static long nanoTime() { poll(1); return Time.nanoTime(); }

    public static void looped() { looped(1, FRAME); }

    /** A round of the main loop may draw the whole board, so few make a frame, and after a while frames are long. */
    public static void loopedInMain() {
        looped(POLLS_IN_A_FRAME / 25, Turns.server.pauses.areOfAnAnimation() ? 10 * FRAME : FRAME);
    }

    /** On the event thread, or with no window to be clicked, such a loop is a hang. After the run, it is stopped. */
    private static void looped(int weight, long frame) {
        if (Thread.currentThread() != Events.thread && (Turns.over || !Turns.server.panes.isEmpty())) {
            poll(weight, frame);
        }
    }

    // These would work as they are, but finding a thread that waits in them is slow.
    public static void acquire(Semaphore free) throws InterruptedException {
        while (!free.tryAcquire()) {
            until(() -> free.availablePermits() > 0, Turns.NEVER);
        }
    }

    public static void await(CountDownLatch latch) throws InterruptedException { await(latch, LONGEST, NANOSECONDS); }
    public static Object take(LinkedBlockingQueue<?> in) throws InterruptedException { return take((BlockingQueue<?>) in); }
    public static Object take(ArrayBlockingQueue<?> in) throws InterruptedException { return take((BlockingQueue<?>) in); }
    public static Object get(CompletableFuture<?> result) throws Exception { return get((Future<?>) result); }

    public static boolean await(CountDownLatch latch, long time, TimeUnit unit) throws InterruptedException {
        until(() -> latch.getCount() == 0, after(unit, time));
        return latch.getCount() == 0;
    }

    public static Object take(BlockingQueue<?> queue) throws InterruptedException {
        until(() -> !queue.isEmpty() || queue instanceof SynchronousQueue, Turns.NEVER);
        return queue.take();
    }

    public static Object poll(BlockingQueue<?> queue, long time, TimeUnit unit) throws InterruptedException {
        until(() -> !queue.isEmpty() || queue instanceof SynchronousQueue, after(unit, time));
        return queue.poll(queue instanceof SynchronousQueue ? time : 0, unit);
    }

    public static Object get(Future<?> result, long time, TimeUnit unit) throws Exception {
        until(result::isDone, after(unit, time));
        return result.get(0, unit);
    }

    public static Object get(Future<?> result) throws Exception {
        until(result::isDone, Turns.NEVER);
        return result.get();
    }

    public static void doClick(AbstractButton button, int millis) { doClick(button); }

    /** Without the real sleep that shows the button pressed. */
    public static void doClick(AbstractButton button) {
        button.getModel().setArmed(true);
        button.getModel().setPressed(true);
        button.getModel().setPressed(false);
        button.getModel().setArmed(false);
    }

    public static void show(BufferStrategy buffers) {
        buffers.show();
        poll(POLLS_IN_A_FRAME / 2); // a loop that also sleeps keeps its own pace
    }

    private static void poll(int weight) { poll(weight, FRAME); }

    /** A thread that polls would never let the others run, nor the clock. */
    private static void poll(int weight, long frame) {
        int[] polls = POLLS.get();
        if ((polls[0] += weight) >= POLLS_IN_A_FRAME && Turns.mayWait()) {
            polls[0] = 0;
            if (!Turns.await(() -> false, Time.now + frame)) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The thread that starts another goes on first, as it nearly always does at home. */
    public static void start(Thread thread) {
        if (thread.getState() != Thread.State.NEW || !STARTING.add(thread)) {
            throw new IllegalThreadStateException();
        }
        if (STARTING.size() + Thread.activeCount() > WindowServer.MOST_THREADS) {
            throw new OutOfMemoryError("unable to create native thread");
        }
        Turns.at(Time.now, () -> {
            thread.start();
            STARTING.remove(thread);
        });
    }

    public static boolean isAlive(Thread thread) {
        return STARTING.contains(thread) || thread.isAlive() && !Turns.hasLeft(thread);
    }

    public static void join(Thread thread) throws InterruptedException { join(thread, 0); }

    public static void join(Thread thread, long millis) throws InterruptedException {
        until(() -> !isAlive(thread), millis == 0 ? Turns.NEVER : after(TimeUnit.MILLISECONDS, millis));
    }

    /** In place of `Object.wait` with a timeout. */
    public static void waitOn(Object monitor, long millis) throws InterruptedException {
        if (millis <= 0) {
            monitor.wait(millis);
            return;
        }
        Turns.Turn timeout = Turns.at(after(TimeUnit.MILLISECONDS, millis), () -> new Thread(() -> {
            synchronized (monitor) {
                monitor.notifyAll();
            }
        }).start());
        try {
            rested();
            monitor.wait();
        } finally {
            Turns.cancel(timeout);
        }
    }
}
