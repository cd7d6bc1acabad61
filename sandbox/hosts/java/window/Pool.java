// Stands in for the library's executors: its threads take turns, and its delays are by our clock.
package boardmark.host;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.*;

public class Pool extends AbstractExecutorService implements ScheduledExecutorService {
    private final List<Job<?>> jobs = new CopyOnWriteArrayList<>();
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final int size;
    private final ThreadFactory factory;
    private volatile boolean shut;

    Pool(int size, ThreadFactory factory) {
        this.size = size;
        this.factory = factory;
    }

    public static ExecutorService newSingleThreadExecutor() { return new Pool(1, Thread::new); }
    public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) { return new Pool(1, factory); }
    public static ExecutorService newCachedThreadPool() { return new Pool(Integer.MAX_VALUE, Thread::new); }
    public static ExecutorService newFixedThreadPool(int size) { return new Pool(size, Thread::new); }
    public static ScheduledExecutorService newSingleThreadScheduledExecutor() { return new Pool(1, Thread::new); }
    public static ScheduledExecutorService newScheduledThreadPool(int n) { return new Pool(Math.max(1, n), Thread::new); }

    /** A period below 0 counts from the end of one run to the start of the next. */
    private final class Job<T> extends FutureTask<T> implements ScheduledFuture<T> {
        private final long period;
        private long due;

        Job(Callable<T> task, long due, long period) {
            super(task);
            this.due = due;
            this.period = period;
        }

        @Override public long getDelay(TimeUnit unit) { return unit.convert(due - Time.now, TimeUnit.NANOSECONDS); }
        @Override protected void done() { jobs.remove(this); }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(due - Time.now, other.getDelay(TimeUnit.NANOSECONDS));
        }

        @Override
        public void run() {
            if (period == 0) {
                super.run();
            } else if (runAndReset() && !shut) {
                due = period > 0 ? due + period : Time.now - period;
                add(this);
            }
        }
    }

    private <T> Job<T> add(Job<T> job) {
        if (shut) {
            throw new RejectedExecutionException("The executor is shut down.");
        }
        jobs.add(job);
        if (workers.size() < size) {
            Thread worker = factory.newThread(this::work);
            workers.add(worker);
            Waits.start(worker);
        }
        return job;
    }

    private Job<?> first() {
        return jobs.stream().min(Comparator.comparingLong(job -> job.due)).orElse(null);
    }

    private void work() {
        for (Job<?> next; (next = first()) != null; ) {
            Job<?> job = next;
            Turns.await(() -> first() != job, job.due);
            if (job.due <= Time.now && jobs.remove(job)) {
                job.run();
            }
        }
        workers.remove(Thread.currentThread());
    }

    @Override
    public void execute(Runnable task) {
        schedule(() -> {
            try {
                task.run();
            } catch (RuntimeException | Error error) {
                Turns.server.uncaughtException(Thread.currentThread(), error);
            }
        }, 0, TimeUnit.SECONDS);
    }

    @Override
    public <T> ScheduledFuture<T> schedule(Callable<T> task, long delay, TimeUnit unit) {
        return add(new Job<>(task, Waits.after(unit, delay), 0));
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return schedule(Executors.callable(task), delay, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        return add(new Job<>(Executors.callable(task), Waits.after(unit, delay), length(period, unit)));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long period, TimeUnit unit) {
        return add(new Job<>(Executors.callable(task), Waits.after(unit, delay), -length(period, unit)));
    }

    private static long length(long period, TimeUnit unit) {
        if (period <= 0) {
            throw new IllegalArgumentException("Non-positive period.");
        }
        return Math.max(Time.MILLI, Waits.after(unit, period) - Time.now);
    }

    @Override public boolean isShutdown() { return shut; }
    @Override public boolean isTerminated() { return shut && workers.isEmpty(); }

    @Override
    public void shutdown() {
        shut = true;
        jobs.removeIf(job -> job.period != 0);
    }

    @Override
    public List<Runnable> shutdownNow() {
        workers.forEach(Thread::interrupt);
        return dropJobs();
    }

    List<Runnable> dropJobs() {
        List<Runnable> left = new ArrayList<>(jobs);
        shut = true;
        jobs.clear();
        return left;
    }

    @Override
    public boolean awaitTermination(long time, TimeUnit unit) throws InterruptedException {
        Waits.until(this::isTerminated, Waits.after(unit, time));
        return isTerminated();
    }
}
