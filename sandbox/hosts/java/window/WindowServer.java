// Runs a program that opens a window, makes each gesture when it is idle, and answers with a scene for each.
package boardmark.host;

import java.awt.AWTEvent;
import java.awt.Toolkit;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.swing.JFrame;

final class WindowServer extends Server {
    static final int MOST_THREADS = 200;
    private static final int MILLIS_TO_UNWIND = 1000;

    Panes panes;
    Camera camera;
    Pauses pauses;
    /** Why no window can open. Null if one can. */
    private String obstacle;
    private volatile String typed;
    private volatile boolean reading, hasOpened;
    private volatile Map<String, Object> error;

    WindowServer(Channel channel) {
        super(channel);
    }

    @Override
    void serve() {
        try {
            prepare();
        } catch (RuntimeException | LinkageError | InterruptedException e) {
            obstacle = "Our stand-in for the screen doesn't work on JDK " + Runtime.version().feature() + ": " + e;
        }
        channel.send(false);
        while (true) {
            Map<String, Object> request = channel.receive();
            for (Object take : Json.list(request.getOrDefault("takes", List.of()))) {
                if (obstacle != null) {
                    channel.add(Json.write(Json.object("ending", Json.object("cause", "unsupported", "message", obstacle))));
                } else if (!channel.retire) {
                    run(Json.map(take), Json.map(request.get("shots")), Boolean.TRUE.equals(request.get("stay")));
                }
            }
            channel.send(true);
        }
    }

    private void prepare() throws InterruptedException {
        if (!Display.hasFonts()) {
            obstacle = (String) channel.settings.get("no_fonts");
            return;
        }
        Turns.server = this;
        Time.ignoresRealTime = true;
        Display.install();
        WindowRedirects.install();
        SwingTimers.install();
        Toolkit.getDefaultToolkit().addAWTEventListener(WindowServer::beforeWindowEvent, AWTEvent.WINDOW_EVENT_MASK);
        Events.install();
        if (!Events.clear(60) || channel.retire) {
            throw new IllegalStateException("Swing didn't start.");
        }
    }

    private void run(Map<String, Object> take, Map<String, Object> shots, boolean stays) {
        startClean();
        Events.thread.setContextClassLoader(loader);
        panes = new Panes(this);
        camera = new Camera(panes, shots);
        reading = hasOpened = false;
        typed = Resources.missing = null;
        List<Object> gestures = new ArrayList<>(Json.list(take.getOrDefault("gestures", List.of())));
        long patience = (long) (((Number) shots.getOrDefault("patience", 5)).doubleValue() * Time.SECOND);
        List<?> rest = (List<?>) shots.getOrDefault("rest", List.of(0L, 0L));
        begin();
        for (int scene = 0; live && scene <= gestures.size(); scene++) {
            camera.wanted = scene >= (Long) take.getOrDefault("known", 0L);
            try {
                play(scene == 0 ? null : Json.map(gestures.get(scene - 1)), patience, rest);
            } catch (RuntimeException | Error e) {
                failed(e);
            }
            if (stays && live && scene == gestures.size()) {
                channel.send(true);
                gestures.addAll(Json.list(channel.receive().get("more")));
            }
        }
        live = false;
        try {
            channel.retire |= !unwind();
        } catch (InterruptedException e) {
            channel.retire = true;
        }
    }

    /** One scene: the start, or a gesture. */
    private void play(Map<String, Object> gesture, long patience, List<?> rest) {
        stepBegan = -1;
        channel.step++;
        error = null;
        panes.opened = 0;
        Time.lineTyped();
        pauses = new Pauses(this);
        if (gesture == null) {
            Waits.start(new Thread(this::start, "main"));
        } else if (!gesture.get("verb").equals("line")) {
            Gestures.make(gesture, panes);
        } else if (reading) {
            typed = (String) gesture.getOrDefault("text", "");
        }
        Turns.runUntil(Time.now + patience + (gesture == null ? 0 : Pointer.HELD));
        for (double waited = (double) patience / Time.SECOND; live && !Events.isFree() && !reading; waited++) {
            long next = Time.now + Time.SECOND; // the window is frozen, and so not waiting for a person
            if (waited >= channel.number("wall_seconds")) {
                end(placed(Json.object("cause", "wall"), Events.thread.getStackTrace()));
            } else {
                Turns.runUntil(next);
                Time.moveTo(next);
            }
        }
        if (live && gesture != null && Gestures.leave(panes, rest)) {
            Turns.runUntil(Time.now + 2 * Waits.FRAME);
        }
        if (live && error != null && panes.isEmpty() && !reading) {
            end(error);
        } else if (live && hasEnded()) {
            Steady.runHooks();
            exited(0);
        } else if (live) {
            record(printed(), null);
        }
    }

    @SuppressWarnings("unchecked")
    private void start() {
        try {
            Class<?> type = loader.loadClass((String) channel.settings.get("main"));
            if (channel.settings.get("applet") != null) {
                ((BiConsumer<Object, Object>) Redirects.ours("Applets").getConstructor().newInstance())
                        .accept(construct(type), channel.settings.get("applet"));
            } else if (channel.settings.get("by_hand") != null) {
                construct(type);
            } else {
                ConsoleServer.callMain(type);
            }
        } catch (Throwable thrown) {
            uncaughtException(Thread.currentThread(), unwrapped(thrown));
        }
        Turns.leave();
    }

    private static Object construct(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** The JVM would exit by itself. */
    private boolean hasEnded() {
        for (Thread thread : threads()) {
            if (thread != mainThread && !thread.isDaemon() && !Turns.hasLeft(thread)
                    && (thread != Events.thread || Events.isInProgram())) {
                return false;
            }
        }
        return Peer.ALL.isEmpty() && !Turns.hasTasks();
    }

    /** Says whether every thread of the run has ended. */
    private boolean unwind() throws InterruptedException {
        Turns.end();
        List<Thread> others = new ArrayList<>(List.of(threads()));
        others.remove(mainThread);
        others.stream().filter(thread -> !Turns.waitsHere(thread)).forEach(Thread::interrupt);
        others.remove(Events.thread);
        for (Thread thread : others) {
            // One that leaves a dialog then waits for the event thread, each time that it disposes of a window.
            for (int waited = 0; waited < MILLIS_TO_UNWIND && thread.isAlive(); waited += 2) {
                thread.join(2);
                thread.interrupt();
            }
            if (thread.isAlive()) {
                return false;
            }
        }
        return Events.clear(3);
    }

    void failed(Throwable thrown) {
        camera.wanted = false; // it may be what fails
        releaseReserve(thrown);
        end(Json.object("cause", "unsupported", "message", Doubts.LACKING + thrown));
    }

    void countWindow(int opened) {
        hasOpened = true;
        if (opened > channel.number("most_windows")) {
            end(placed(Json.object("cause", "windows"), new Throwable()));
            throw stop();
        }
    }

    /** JFrame would call the real System.exit, after the program's listeners. */
    private static void beforeWindowEvent(AWTEvent event) {
        if (event.getID() == WindowEvent.WINDOW_CLOSING && event.getSource() instanceof JFrame frame
                && frame.getDefaultCloseOperation() == JFrame.EXIT_ON_CLOSE) {
            frame.addWindowListener(new WindowAdapter() {
                @Override
                public void windowClosing(WindowEvent closing) {
                    frame.removeWindowListener(this);
                    if (frame.getDefaultCloseOperation() == JFrame.EXIT_ON_CLOSE) {
                        Steady.exit(0);
                    }
                }
            });
        }
    }

    @Override
    String waitForLine() {
        reading = true;
        while (typed == null) {
            Turns.await(() -> typed != null, Turns.NEVER);
        }
        String line = typed;
        typed = null;
        reading = false;
        return line;
    }

    @Override
    void record(String text, Map<String, Object> ending) {
        StringBuilder scene = new StringBuilder("{\"stills\":");
        if (ending == null || camera.wanted && RUN_ENDINGS.contains(ending.get("cause")) && !panes.isEmpty()) {
            camera.finish();
        }
        camera.write(scene);
        if (camera.wanted) {
            Json.quote(text, scene.append(",\"printed\":"));
            scene.append(",\"reading\":").append(reading && ending == null);
            scene.append(",\"error\":").append(Json.write(error == ending ? null : error));
        }
        channel.add(scene.append(",\"ending\":").append(Json.write(ending)).append('}'));
    }

    @Override
    void end(Map<String, Object> ending) {
        Object byHand = channel.settings.get("by_hand");
        boolean guessedWrong = byHand != null && !hasOpened; // its author may start it in some other way
        super.end(guessedWrong ? Json.object("cause", "unsupported", "message", byHand) : ending);
        Turns.end();
    }

    /** While the event thread is free, the window answers, whatever another thread is doing. */
    @Override
    void giveUp(String cause, StackTraceElement[] trace) {
        if (live && !panes.isEmpty() && Events.isFree()) {
            String message = "One of its threads works or prints without a pause, so we can't tell when it is idle.";
            synchronized (channel) {
                record("", placed(Json.object("cause", "unsupported", "message", message), trace));
                channel.hangUp();
            }
        }
        super.giveUp(cause, trace);
    }

    @Override
    Stop stop() {
        return new Stop();
    }

    @Override
    void note(Throwable caught) {
        if (Turns.over) {
            throw stop();
        }
        super.note(caught);
    }

    @Override
    URL lostResource(String name) {
        return name.endsWith(".class") || name.endsWith(".properties") ? null : Resources.address(name);
    }

    @Override
    Thread[] busyThreads() {
        return List.of(threads()).stream().filter(thread -> !Turns.waitsHere(thread)).toArray(Thread[]::new);
    }

    /** As at home, the program runs on, unless the error may be of our making or is at a limit. */
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (!live || Turns.over || thrown instanceof Stop || thrown.getClass().getName().equals("java.lang.ThreadDeath")) {
            return;
        }
        releaseReserve(thrown);
        Map<String, Object> ending = endingOf(unwrapped(thrown));
        String doubt = Doubts.about(thrown, ending, this);
        if (doubt != null) {
            ending.put("cause", "unsupported");
            ending.put("message", doubt + thrown.getClass().getSimpleName());
        }
        if (!ending.get("cause").equals("crash")) {
            end(ending);
        } else if (error == null) {
            error = ending;
        }
    }
}
