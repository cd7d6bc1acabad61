// Waits, as a person at a terminal does, until the program's other threads have dealt with the last line.
package boardmark.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

final class Threads {
    /** In a row, since one thread may wake another. */
    private static final int LOOKS = 3;
    /** Between looks where the system doesn't show who is waiting for a core. */
    private static final long BLIND_PAUSE = 16 * Time.MILLI;
    private static final int LONGEST_PAUSE_MILLIS = 20;
    /** A thread that works for more of a step may be spinning until the line comes. */
    private static final double SHARE_OF_A_STEP = 0.75;
    /** The same in seconds, where the main thread reads. */
    private static final double BACKGROUND_WORK = 0.1;
    /** In one step. A longer sleep may be the time that the player has to move. */
    private static final long MOST_SLEEP = 4 * Time.SECOND;
    /** A thread that wakes so often and prints nothing is polling. */
    private static final int SILENT_WAKINGS = 2;

    private final Server server;
    private final boolean isMain;
    private final double deadline;
    private int pauses;

    Threads(Server server) {
        this.server = server;
        isMain = Thread.currentThread() == server.mainThread;
        double most = SHARE_OF_A_STEP * server.seconds, now = Channel.cpuSeconds();
        double began = server.stepBegan < 0 ? now : server.stepBegan;
        deadline = Math.min(began + most, now + (isMain ? BACKGROUND_WORK : most));
    }

    /** Says whether they came to rest. A thread that does the reading waits through the others' pauses too. */
    boolean settle() {
        long end = Time.now + MOST_SLEEP;
        int printed = 0;
        List<Thread> wakings = new ArrayList<>();
        while (true) {
            Map<Thread, Long> sleeps = Time.sleeps();
            if (!comeToRest()) {
                return false;
            }
            if (!sleeps.equals(Time.sleeps())) { // one woke while we looked, and may be at work
                continue;
            }
            if (printed != server.screen.size()) {
                printed = server.screen.size();
                wakings.clear();
            }
            Map.Entry<Thread, Long> first = null;
            for (Map.Entry<Thread, Long> sleep : sleeps.entrySet()) {
                if (sleep.getValue() <= (first == null ? end : first.getValue())
                        && Collections.frequency(wakings, sleep.getKey()) < SILENT_WAKINGS) {
                    first = sleep;
                }
            }
            if (isMain || first == null) {
                return true;
            }
            wakings.add(first.getKey());
            Time.moveTo(first.getValue());
            while (first.getValue().equals(Time.sleeps().get(first.getKey())) && pause()) {
                continue;
            }
        }
    }

    boolean comeToRest() {
        for (int looks = 0; looks < LOOKS; ) {
            String[] tasks = new File("/proc/self/task").list();
            String own = tasks == null ? "" : stat("/proc/thread-self").split(" ")[0];
            for (String task : own.isEmpty() ? new String[0] : tasks) {
                while (!task.equals(own) && wantsACore(task)) {
                    if (!pause()) {
                        return false;
                    }
                }
            }
            looks = anyAtWork() ? 0 : looks + 1;
            if (own.isEmpty()) {
                LockSupport.parkNanos(BLIND_PAUSE);
            }
            if (looks == 0 && !pause()) {
                return false;
            }
        }
        return true;
    }

    /** One that waits for the garbage collector looks idle to the system. */
    private boolean anyAtWork() {
        for (Thread thread : server.threads()) {
            if (thread != Thread.currentThread() && thread.getState() == Thread.State.RUNNABLE
                    && !Time.sleeps().containsKey(thread)) {
                StackTraceElement[] trace = thread.getStackTrace();
                if (trace.length == 0 || !trace[0].isNativeMethod()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** False if there is no more point in waiting. Pauses grow, since each look counts as the program's time. */
    private boolean pause() {
        LockSupport.parkNanos(Math.min(++pauses, LONGEST_PAUSE_MILLIS) * Time.MILLI);
        return server.live && Channel.cpuSeconds() <= deadline;
    }

    /** The JVM's compilers work on, whatever the program waits for. */
    private static boolean wantsACore(String task) {
        String stat = stat("/proc/self/task/" + task);
        return (stat.contains(") R ") || stat.contains(") D ")) && !stat.contains(" CompilerThre)");
    }

    private static String stat(String task) {
        try (FileInputStream file = new FileInputStream(task + "/stat")) {
            return new String(file.readNBytes(64), StandardCharsets.ISO_8859_1);
        } catch (IOException e) { // it has just ended
            return "";
        }
    }
}
