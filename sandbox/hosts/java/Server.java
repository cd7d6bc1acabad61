// What serving a console or calls takes: a clean start, a way to stop the program, and its ending.
package boardmark.host;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.logging.LogManager;

abstract class Server implements Thread.UncaughtExceptionHandler {
    private static final int KEPT_OF_A_FLOOD = 16_384;
    /** A program that swallows more stops than this costs its process. */
    private static final int STOPS_IGNORED = 50;
    static final Set<String> RUN_ENDINGS = Set.of("exit", "crash", "package", "unsupported");

    final Channel channel;
    final Screen screen;
    final Sites sites;
    final Thread mainThread = Thread.currentThread();
    final ThreadGroup group = mainThread.getThreadGroup();
    /** The program is in a run, or a call, whose outcome we still owe. */
    volatile boolean live;
    volatile double seconds;
    /** The CPU time from which this step's limit counts. Negative until the watchdog has looked. */
    volatile double stepBegan = -1;
    /** The thread that last asked for input. */
    volatile Thread reader = mainThread;
    /** For input, in this run. */
    boolean hasAsked = true;
    /** The first step of a console program's run. */
    int runBegan = Integer.MAX_VALUE;
    boolean usesLogging;
    long seed;
    Loader loader;

    private final Keyboard keyboard = new Keyboard(this);
    private final Folder folder;
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private int stops;
    /** The last error that the program survived and that may not happen at home, with its step. */
    private volatile Throwable caught;
    private volatile int caughtIn = -1, fatalIn = -1;
    /** Given back when the program has used all the rest, so that we can still say so. */
    private byte[] reserve = new byte[1 << 19];

    Server(Channel channel) {
        this.channel = channel;
        screen = new Screen(this, (int) channel.number("output"));
        sites = new Sites(Json.map(channel.settings.get("sources")));
        folder = new Folder((String) channel.settings.get("original"));
        seconds = channel.number("seconds");
        seed = (Long) channel.settings.get("seed");
    }

    abstract void serve();

    /** The next line of input, or null if there is no more. */
    abstract String waitForLine();

    /** Adds the item for a run or call that ended. */
    abstract void record(String text, Map<String, Object> ending);

    void startClean() {
        if (!System.getProperties().equals(properties)) {
            System.setProperties((Properties) properties.clone());
        }
        Locale.setDefault(locale);
        Steady.reset();
        Time.reset(seed);
        Chance.reset(seed);
        Thread.interrupted();
        Thread.setDefaultUncaughtExceptionHandler(this);
        loader = new Loader(this);
        mainThread.setContextClassLoader(loader);
        sites.reset();
        System.setIn(keyboard);
        System.setOut(screen.stream);
        System.setErr(screen.stream);
        try {
            if (usesLogging) {
                LogManager.getLogManager().readConfiguration();
            }
            Folder.closeAll();
            if (folder.changed()) {
                folder.restore();
            }
        } catch (IOException e) {
            channel.hangUp();
        }
        keyboard.clear();
        screen.take(0);
    }

    /** A run or a call is under way. */
    void begin() {
        stops = 0;
        channel.step++;
        live = true;
    }

    String printed() {
        if (System.out != screen.stream) {
            System.out.flush();
        }
        return screen.take(Integer.MAX_VALUE);
    }

    /** The program's threads, the main one among them. */
    Thread[] threads() {
        Thread[] threads = new Thread[2 * group.activeCount()];
        return Arrays.copyOf(threads, group.enumerate(threads));
    }

    /** Those that may be to blame for a step that takes too long, the likeliest first. */
    Thread[] busyThreads() {
        return new Thread[] {reader, mainThread};
    }

    /** A last try at a resource that isn't on the class path. */
    URL lostResource(String name) {
        return null;
    }

    void note(Throwable error) {
        boolean ordinary = error instanceof RuntimeException && error.getCause() == null
                && !(error instanceof IllegalArgumentException || error instanceof UnsupportedOperationException);
        if (!ordinary && !(error instanceof NumberFormatException || error instanceof VirtualMachineError)
                && !excuse(error).isEmpty()) {
            caught = error;
            caughtIn = channel.step;
        }
    }

    /** If the thread that played the game fails, and the program ends with it, that is a crash. */
    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        if (live) {
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
            if (thread == reader || !hasAsked) {
                caught = error;
                caughtIn = fatalIn = channel.step;
            }
        }
    }

    /** An exit is put down to an error caught in the same step, if it is early, fails, or shows that error. */
    void exited(int status) {
        boolean follows = caughtIn == channel.step
                && (fatalIn == caughtIn || !hasAsked || status != 0 || screen.holds(String.valueOf(caught.getMessage())));
        end(follows ? endingOf(caught) : Json.object("cause", "exit"));
    }

    private String excuse(Throwable error) {
        return Blame.excuse(error, Json.list(channel.settings.get("data_files")));
    }

    void end(Map<String, Object> ending) {
        if (!live) {
            return;
        }
        if (folder.changed() && folder.growth() >= channel.number("file_size")) {
            ending.put("cause", "file-size");
        }
        String text = printed();
        synchronized (channel) {
            record(text, ending);
            live = false;
            if (!RUN_ENDINGS.contains(ending.get("cause"))) {
                channel.hangUp();
            }
        }
    }

    Stop stop() {
        if (++stops > STOPS_IGNORED || Thread.currentThread() != mainThread) {
            channel.hangUp();
        }
        return new Stop();
    }

    /** Ends the process at a limit, from any thread. */
    void giveUp(String cause, StackTraceElement[] trace) {
        synchronized (channel) {
            if (live) {
                record(screen.take(KEPT_OF_A_FLOOD), placed(Json.object("cause", cause), trace));
            }
            channel.hangUp();
        }
    }

    static Throwable unwrapped(Throwable error) {
        while ((error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
                && error.getCause() != null) {
            error = error.getCause();
        }
        return error;
    }

    void releaseReserve(Throwable error) {
        if (error instanceof OutOfMemoryError || error.getCause() instanceof OutOfMemoryError) {
            reserve = null;
        }
    }

    Map<String, Object> endingOf(Throwable error) {
        if (error instanceof NullPointerException && caughtIn >= Math.min(runBegan, channel.step)) {
            error = caught; // which left it without a value
        }
        String detail = error.getMessage() == null ? "" : ": " + error.getMessage();
        String cause = "crash", excuse = "";
        if (error instanceof OutOfMemoryError) {
            cause = detail.contains("native thread") ? "processes" : "memory";
        } else if (detail.contains("File too large")) {
            cause = "file-size";
        } else if (!(excuse = excuse(error)).isEmpty()) {
            cause = excuse.equals(Blame.WINDOW) ? "package" : "unsupported";
        }
        String message = error.getClass().getSimpleName() + detail.substring(0, Math.min(detail.length(), 2000));
        message = excuse.equals(Blame.WINDOW) ? excuse : (excuse + " " + message).stripLeading();
        return placed(Json.object("cause", cause, "message", message.replace(FileNames.ROOT, "")), error);
    }

    Map<String, Object> placed(Map<String, Object> ending, Throwable error) {
        return placed(ending, error.getStackTrace());
    }

    Map<String, Object> placed(Map<String, Object> ending, StackTraceElement[] trace) {
        for (StackTraceElement frame : trace) {
            if (Loader.NAME.equals(frame.getClassLoaderName())) {
                ending.put("file", sites.file(frame.getClassName(), frame.getFileName()));
                ending.put("line", Math.max(0, frame.getLineNumber()));
                break;
            }
        }
        return ending;
    }
}
