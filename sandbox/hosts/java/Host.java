// Starts the host, and watches the CPU time of each move from a second thread.
package boardmark.host;

public final class Host extends Thread {
    private static final int TICK_MILLIS = 20;
    private static final double HEARTBEAT = 0.25;

    private final Door door;

    private Host(Door door) {
        super(currentThread().getThreadGroup().getParent(), "watchdog"); // not counted among the program's
        this.door = door;
    }

    public static void main(String[] args) {
        Channel channel = new Channel();
        Door door = channel.settings.get("door").equals("console")
                ? new ConsoleDoor(channel) : new ObjectsDoor(channel);
        Steady.door = door;
        new Host(door).start();
        door.serve();
    }

    @Override
    public void run() {
        while (true) {
            try {
                watch(door.channel);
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
                began = -1;
                beganWall = now();
                if (beganWall - reported > HEARTBEAT) {
                    reported = beganWall;
                    channel.send(false);
                }
            } else if (began < 0) {
                began = Channel.cpuSeconds();
            } else if (Channel.cpuSeconds() - began > door.seconds) {
                stop(step, "cpu");
            } else if (backstop > 0 && now() - beganWall > backstop + 10 * door.seconds) {
                stop(step, "wall");
            }
        }
    }

    private void stop(int step, String cause) {
        StackTraceElement[] trace = door.mainThread.getStackTrace();
        synchronized (door.channel) {
            if (door.channel.busy && step == door.channel.step) {
                door.giveUp(cause, trace);
            }
        }
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }
}
