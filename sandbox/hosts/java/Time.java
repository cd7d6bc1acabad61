// The clock that the program sees. It starts at one moment in every run, and moves by what the program does.
package boardmark.host;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A line of input, a sleep and a reading each move it by a fixed amount. Real time counts only in a step that
 * reads the clock again and again while it works or waits, so that a search with a deadline ends on time.
 */
public final class Time {
    // Times are in nanoseconds. The steps are primes, so that the clock's remainders take every value.
    static final long MILLI = 1_000_000, SECOND = 1000 * MILLI;
    static final long START = 1_741_773_600 * SECOND; // 12 March 2025, 10:00 UTC
    static final long UPTIME = 500_000 * SECOND;
    private static final long A_LINE = 263_000_011, A_READING = 1009;
    private static final long UNSEEN_WORK = 100 * MILLI, UNSEEN_WAIT = SECOND;
    private static final long LONGEST_SLEEP = 365 * 86_400 * SECOND, LONGEST_WAIT_FOR_TIMERS = 100 * MILLI;
    private static final int STOPWATCH_READINGS = 2;

    /** When each sleeping thread is due to wake. */
    private static final Map<Thread, Long> WAKINGS = new HashMap<>();
    /** Since START. */
    static volatile long now;
    /** No sleep ends by real time. */
    static volatile boolean held;
    /** Only its own steps move it, as where threads take turns. */
    static boolean ignoresRealTime;
    /** Every sleep ends up here. */
    static Sleeper sleeper = Time::sleepBriefly;
    private static int step;
    private static long readings, began, beganCpu, beganNow, looked, cpu;

    interface Sleeper {
        void sleep(TimeUnit unit, long time) throws InterruptedException;
    }

    private Time() {}

    static synchronized void reset(long seed) {
        now = Math.floorMod(seed, 997) * 1_000_000_007L;
        step = -1;
    }

    static synchronized void lineTyped() {
        now += A_LINE;
    }

    static synchronized void moveTo(long moment) {
        now = Math.max(now, moment);
    }

    static Map<Thread, Long> sleeps() {
        synchronized (WAKINGS) {
            return new HashMap<>(WAKINGS);
        }
    }

    static synchronized long read() {
        if (ignoresRealTime) {
            return now += A_READING;
        }
        long moment = System.nanoTime();
        boolean first = step != Steady.server.channel.step;
        readings = first ? 1 : readings + 1;
        if ((first || readings > STOPWATCH_READINGS) && (cpu == 0 || moment - looked > 2 * MILLI)) {
            looked = moment;
            cpu = (long) (Channel.cpuSeconds() * SECOND);
        }
        if (first) {
            step = Steady.server.channel.step;
            began = moment;
            beganCpu = cpu;
            beganNow = now;
        } else if (readings > STOPWATCH_READINGS) {
            long passed = moment - began, used = cpu - beganCpu;
            if (Math.min(used, passed) > Math.min(UNSEEN_WORK, Steady.server.seconds * SECOND / 20)) {
                now = Math.max(now, beganNow + used);
            }
            if (passed > 20 * used) { // blocked, which a busy machine doesn't explain
                now = Math.max(now, beganNow + passed - UNSEEN_WAIT);
            }
        }
        return now += A_READING;
    }

    public static long currentTimeMillis() { return (START + read()) / MILLI; }
    public static long nanoTime() { return UPTIME + read(); }

    public static void sleep(long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        sleep(TimeUnit.MILLISECONDS, millis);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException { sleep(millis); }
    public static void sleep(Duration time) throws InterruptedException { sleep(Math.max(0, time.toMillis())); }

    public static void sleep(TimeUnit unit, long time) throws InterruptedException { sleeper.sleep(unit, time); }

    /** Lasts only while another thread has work to do, or is due to wake sooner. */
    private static void sleepBriefly(TimeUnit unit, long time) throws InterruptedException {
        long length = Math.max(0, Math.min(unit.toNanos(time), LONGEST_SLEEP)), waking = now + length;
        if (Thread.interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
        if (Thread.activeCount() > 1 || Thread.currentThread() != Steady.server.mainThread) {
            waitForOthers(waking, length);
        }
        moveTo(waking);
    }

    private static void waitForOthers(long waking, long length) throws InterruptedException {
        long start = System.nanoTime(), waited;
        try {
            synchronized (WAKINGS) {
                WAKINGS.put(Thread.currentThread(), waking);
            }
            do {
                Thread.sleep(1);
                waited = System.nanoTime() - start;
            } while (now < waking && (held || waited < length && othersComeFirst(waking, waited)));
        } finally {
            synchronized (WAKINGS) {
                WAKINGS.remove(Thread.currentThread());
            }
        }
    }

    private static boolean othersComeFirst(long waking, long waited) {
        Thread me = Thread.currentThread();
        for (Thread thread : Steady.server.threads()) {
            Long theirs;
            synchronized (WAKINGS) {
                theirs = WAKINGS.get(thread);
            }
            boolean comesFirst = theirs != null
                    ? theirs < waking || theirs == waking && thread.getId() < me.getId()
                    : switch (thread.getState()) {
                        case RUNNABLE, BLOCKED -> true;
                        case TIMED_WAITING -> waited < LONGEST_WAIT_FOR_TIMERS;
                        default -> false;
                    };
            if (comesFirst) {
                return true;
            }
        }
        return false;
    }
}
