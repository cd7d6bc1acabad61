// Starts the host, and watches the CPU time of each move from a second thread.
package boardmark.host;

import java.util.ArrayList;
import java.util.List;

public final class Host extends Thread {
    private static final int TICK_MILLIS = 20;
    private static final double HEARTBEAT = 0.25;

    private final Server server;

    private Host(Server server) {
        super(currentThread().getThreadGroup().getParent(), "watchdog"); // not counted among the program's
        this.server = server;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.setProperty("user.home", System.getProperty("user.dir"));
        Channel channel = new Channel();
        Server server = switch ((String) channel.settings.get("serves")) {
            case "console" -> new ConsoleServer(channel);
            case "window" -> // which is in a jar of its own
                (Server) Redirects.ours("WindowServer").getDeclaredConstructor(Channel.class).newInstance(channel);
            default -> new ObjectsServer(channel);
        };
        Steady.server = server;
        new Host(server).start();
        server.serve();
    }

    @Override
    public void run() {
        while (true) {
            try {
                watch(server.channel);
            } catch (InterruptedException | OutOfMemoryError e) {
                // the program's doing, and no reason to look away
            }
        }
    }

    private void watch(Channel channel) throws InterruptedException {
        int step = -1;
        double began = -1, beganWall = 0, reported = now(), backstop = channel.number("backstop");
        while (true) {
            sleep(TICK_MILLIS);
            if (!channel.busy) {
                step = -1;
                reported = now();
            } else if (step != channel.step) {
                step = channel.step;
                began = server.stepBegan = -1;
                beganWall = now();
                if (beganWall - reported > HEARTBEAT) {
                    reported = beganWall;
                    channel.send(false);
                }
            } else if (began < 0) {
                began = server.stepBegan = Channel.cpuSeconds();
            } else if (Channel.cpuSeconds() - began > server.seconds) {
                stop(step, "cpu");
            } else if (backstop > 0 && now() - beganWall > backstop + 10 * server.seconds) {
                stop(step, "wall");
            }
        }
    }

    private void stop(int step, String cause) {
        List<StackTraceElement> trace = new ArrayList<>();
        for (Thread thread : server.busyThreads()) {
            trace.addAll(List.of(thread.getStackTrace()));
        }
        synchronized (server.channel) {
            if (server.channel.busy && step == server.channel.step) {
                server.giveUp(cause, trace.toArray(new StackTraceElement[0]));
            }
        }
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }
}
