// Lets the program's threads run one at a time, in a fixed order, and moves the clock when they all wait.
package boardmark.host;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A thread that waits here hands over to the next itself. One that waits elsewhere, or ends, is found by looking. */
final class Turns {
    static final long NEVER = Long.MAX_VALUE;
    private static final long FIRST_LOOK = 300_000, SLOWEST_LOOK = 4 * Time.MILLI;
    /** A wait with a timeout that we don't keep is given this much real time. */
    private static final long REAL_WAIT = 1500 * Time.MILLI;

    /** A thread that waits, or a task that only posts events or starts a thread. */
    static final class Turn {
        long due;
        BooleanSupplier ready;
        Thread thread;
        Runnable task;
        volatile boolean given, interrupted;

        boolean isReady() {
            return ready != null && (thread.isInterrupted() || interrupted || ready.getAsBoolean());
        }
    }

    private static final List<Turn> WAITING = new CopyOnWriteArrayList<>();
    static WindowServer server;
    /** The run has ended, and no thread of its may go on. */
    static volatile boolean over;
    private static volatile boolean idle = true;
    private static volatile int changes;
    private static long horizon;

    private Turns() {}

    static synchronized void reset() {
        WAITING.clear();
        over = false;
    }

    static synchronized Turn at(long due, Runnable task) {
        Turn turn = new Turn();
        turn.due = due;
        turn.task = task;
        WAITING.add(turn);
        return turn;
    }

    static synchronized void cancel(Turn turn) {
        WAITING.remove(turn);
    }

    /** Until it is ready or due. False if the thread is interrupted first. */
    static boolean await(BooleanSupplier ready, long due) {
        Turn turn = rest(ready, due);
        while (!turn.given && !over) {
            if (Thread.currentThread().isInterrupted()) {
                turn.interrupted = true;
                Thread.interrupted();
            }
            LockSupport.park(turn);
        }
        if (over) {
            throw server.stop();
        }
        return !(Thread.interrupted() | turn.interrupted);
    }

    /** The thread is about to end, and needn't be waited for. */
    static void leave() {
        try {
            rest(null, NEVER);
        } catch (Stop stop) {
            // the run has ended first
        }
    }

    private static synchronized Turn rest(BooleanSupplier ready, long due) {
        if (over) {
            throw server.stop();
        }
        Turn turn = at(due, null);
        turn.ready = ready;
        turn.thread = Thread.currentThread();
        changes++;
        handOver();
        if (idle) {
            LockSupport.unpark(server.mainThread);
        }
        return turn;
    }

    /** Comes back when the run is over, or all its threads wait and nothing is due by then. */
    static void runUntil(long moment) {
        synchronized (Turns.class) {
            horizon = moment;
            idle = false;
        }
        long since = 0, pause = FIRST_LOOK;
        for (int seen = -1; true; pause = Math.min(2 * pause, SLOWEST_LOOK)) {
            synchronized (Turns.class) {
                handOver();
                if (idle) {
                    return;
                } else if (seen != changes) {
                    seen = changes;
                    since = System.nanoTime();
                    pause = server.threads().length > 2 ? FIRST_LOOK : SLOWEST_LOOK; // this one, and that for events
                }
            }
            LockSupport.parkNanos(pause);
            if (waitsByRealTime()) {
                if (System.nanoTime() - since > REAL_WAIT) {
                    server.end(Json.object("cause", "unsupported", "message", "It waits by a timer that doesn't work here."));
                }
            } else if (seen == changes && atRest(false) && new Threads(server).comeToRest()) {
                synchronized (Turns.class) {
                    if (seen == changes && !idle && atRest(false)) {
                        giveNext();
                    }
                }
            }
        }
    }

    /** Nothing more is given its turn in this step, unless it is due already. */
    static synchronized void stopTheClock() {
        horizon = Time.now;
    }

    static synchronized boolean hasTasks() {
        return WAITING.stream().anyMatch(turn -> turn.task != null);
    }

    static synchronized boolean hasLeft(Thread thread) {
        return WAITING.stream().anyMatch(turn -> turn.thread == thread && turn.ready == null);
    }

    /** Not while we look at the program's widgets, which may run its code. */
    static boolean mayWait() {
        Thread thread = Thread.currentThread();
        return thread != server.mainThread && server.group.parentOf(thread.getThreadGroup())
                && !Thread.holdsLock(Turns.class) && !Thread.holdsLock(server.channel);
    }

    static boolean waitsHere(Thread thread) {
        for (Turn turn : WAITING) {
            if (turn.thread == thread) {
                return true;
            }
        }
        return false;
    }

    static synchronized void end() {
        over = idle = true;
        WAITING.forEach(turn -> LockSupport.unpark(turn.thread));
        LockSupport.unpark(server.mainThread);
    }

    private static void handOver() {
        try {
            while (!idle && atRest(true)) {
                giveNext();
            }
        } catch (RuntimeException | Error error) { // ours, on whichever thread
            server.failed(error);
        }
    }

    private static void giveNext() {
        changes++;
        Turn next = null;
        for (Turn turn : WAITING) {
            if (turn.isReady()) {
                next = turn;
                break;
            }
            next = turn.due < (next == null ? NEVER : next.due) ? turn : next;
        }
        if (next == null || next.due > Time.now && !next.isReady()) {
            if (server.pauses.before(next == null || next.due > horizon ? NEVER : next.due)) {
                return;
            }
            if (next == null || next.due > horizon) {
                idle = true;
                return;
            }
            Time.moveTo(next.due);
        }
        WAITING.remove(next);
        next.given = true;
        if (next.task != null) {
            next.task.run();
        } else if (next.thread != Thread.currentThread()) {
            LockSupport.unpark(next.thread);
        }
    }

    /** A thread in `Object.wait` shows at once that it was woken. One that is parked or blocked doesn't. */
    private static boolean atRest(boolean surely) {
        for (Thread thread : server.threads()) {
            if (thread != server.mainThread && !waitsHere(thread)) {
                Thread.State state = thread.getState();
                Object blocker = LockSupport.getBlocker(thread);
                boolean onMonitor = state == Thread.State.WAITING && blocker == null && !thread.isInterrupted();
                if (state == Thread.State.RUNNABLE || blocker instanceof Turn || state != thread.getState()
                        || surely && !onMonitor) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean waitsByRealTime() {
        for (Thread thread : server.threads()) {
            if (thread != server.mainThread && thread.getState() == Thread.State.TIMED_WAITING
                    && !(thread instanceof ForkJoinWorkerThread)) {
                return true;
            }
        }
        return false;
    }
}
