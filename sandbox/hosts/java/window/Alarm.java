// Stands in for java.util.Timer and its tasks.
package boardmark.host;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Date;
import java.util.concurrent.Future;

public class Alarm {
    private final Pool pool;

    public abstract static class Task implements Runnable {
        private Future<?> future;
        private boolean cancelled;

        public boolean cancel() {
            cancelled = true;
            return future != null && future.cancel(false);
        }

        public long scheduledExecutionTime() { return Time.currentTimeMillis(); }
    }

    public Alarm() { this(false); }
    public Alarm(String name) { this(name, false); }
    public Alarm(boolean daemon) { this("Timer-0", daemon); }

    public Alarm(String name, boolean daemon) {
        pool = new Pool(1, work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(daemon);
            return thread;
        });
    }

    public void schedule(Task task, long delay) { add(task, delay, null); }
    public void schedule(Task task, Date time) { add(task, until(time), null); }
    public void schedule(Task task, long delay, long period) { add(task, delay, period); }
    public void schedule(Task task, Date time, long period) { add(task, until(time), period); }
    public void scheduleAtFixedRate(Task task, long delay, long period) { add(task, delay, period); }
    public void scheduleAtFixedRate(Task task, Date time, long period) { add(task, until(time), period); }
    public void cancel() { pool.dropJobs(); }
    public int purge() { return 0; }

    private static long until(Date time) {
        return Math.max(0, time.getTime() - Time.currentTimeMillis());
    }

    private void add(Task task, long delay, Long period) {
        if (delay < 0) {
            throw new IllegalArgumentException("Negative delay.");
        } else if (pool.isShutdown()) {
            throw new IllegalStateException("Timer already cancelled.");
        } else if (task.future != null || task.cancelled) {
            throw new IllegalStateException("Task already scheduled or cancelled");
        }
        Runnable run = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error error) {
                pool.dropJobs();
                Turns.server.uncaughtException(Thread.currentThread(), error);
            }
        };
        task.future = period == null ? pool.schedule(run, delay, MILLISECONDS)
                : pool.scheduleAtFixedRate(run, delay, period, MILLISECONDS);
    }
}
