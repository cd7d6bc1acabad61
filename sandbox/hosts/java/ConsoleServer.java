// Runs the program as `java Main` would, and feeds it a line whenever it waits for one.
package boardmark.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

final class ConsoleServer extends Server {
    private final StringBuilder replies = new StringBuilder();
    /** The rest of a replayed run; null when the grader types as it goes. */
    private Iterator<Object> lines;
    private Map<String, Object> next;

    ConsoleServer(Channel channel) {
        super(channel);
    }

    @Override
    void serve() {
        while (true) {
            Map<String, Object> request = next == null ? channel.receive() : next;
            next = null;
            screen.traced = Boolean.TRUE.equals(request.get("traced"));
            if (request.containsKey("runs")) {
                for (Object run : Json.list(request.get("runs"))) {
                    run(Json.list(run).iterator());
                    if (channel.retire) {
                        break;
                    }
                }
            } else {
                run(null);
            }
            if (next == null) {
                channel.send(true);
            }
        }
    }

    @Override
    synchronized String waitForLine() {
        reader = Thread.currentThread();
        String site = (Thread.activeCount() > 1 ? settledSite() : "") + sites.ofRead();
        if (!live) {
            throw stop();
        }
        String text = printed();
        Time.lineTyped();
        synchronized (channel) {
            stepBegan = -1;
            Json.quote(text, replies.append("{\"text\":"));
            Json.quote(site, replies.append(",\"site\":"));
            replies.append(screen.traced ? ",\"prints\":" + Json.write(screen.prints) + "}," : "},");
            channel.step++;
            hasAsked = true;
            if (lines != null && lines.hasNext()) {
                return (String) lines.next();
            }
            addReplies();
            live = lines == null;
        }
        if (live) {
            channel.send(true);
            Map<String, Object> request = channel.receive();
            if (request.containsKey("type")) {
                return (String) request.get("type");
            }
            next = request;
            live = false;
        }
        throw stop();
    }

    /** A thread that only reads is always at one place, so where the main one waits for it comes first. */
    private String settledSite() {
        Time.held = true;
        try {
            return new Threads(this).settle() && reader != mainThread ? sites.ofWait(mainThread) : "";
        } finally {
            Time.held = false;
        }
    }

    @Override
    void record(String text, Map<String, Object> ending) {
        replies.append(Json.write(Json.object("text", text, "ending", ending, "prints", screen.prints))).append(',');
        addReplies();
    }

    private void addReplies() {
        replies.setCharAt(replies.length() - 1, ']');
        channel.add(replies.insert(0, '['));
        replies.setLength(0);
        if (Thread.activeCount() > 1) {
            channel.retire = true;
        }
    }

    private void run(Iterator<Object> input) {
        startClean();
        lines = input;
        hasAsked = false;
        begin();
        runBegan = channel.step;
        try {
            callMain(loader.loadClass((String) channel.settings.get("main")));
            joinThreads();
            Steady.runHooks();
            exited(0);
        } catch (Throwable error) {
            releaseReserve(error);
            if (live) {
                end(endingOf(unwrapped(error)));
            }
        }
    }

    static void callMain(Class<?> type) throws ReflectiveOperationException {
        Method main = null;
        List<Method> methods = new ArrayList<>(List.of(type.getMethods())); // with an interface's default ones
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            methods.addAll(List.of(level.getDeclaredMethods()));
        }
        for (Method method : methods) {
            if (rankAsMain(method) > (main == null ? 0 : rankAsMain(main))) {
                main = method;
            }
        }
        for (Class<?> level = type; main == null && level != null; level = level.getSuperclass()) {
            if (level.getName().equals("java.applet.Applet")) {
                throw new java.awt.HeadlessException();
            }
        }
        if (main == null) {
            throw new NoSuchMethodError(type.getName() + " has no method main(String[] args)");
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    /** As JLS 12.1.4 chooses. One that `java` would refuse ranks below those, and any other method is 0. */
    private static int rankAsMain(Method method) {
        Class<?>[] parameters = method.getParameterTypes();
        boolean usual = parameters.length == 1 && parameters[0] == String[].class;
        if (!method.getName().equals("main") || !usual && parameters.length > 0) {
            return 0;
        }
        boolean launchable = method.getReturnType() == void.class && !Modifier.isPrivate(method.getModifiers());
        return (launchable ? 3 : 1) + (usual ? 1 : 0);
    }

    private void joinThreads() throws InterruptedException {
        for (Thread thread : threads()) {
            if (thread != mainThread && !thread.isDaemon()) {
                thread.join();
                joinThreads();
            }
        }
    }
}
