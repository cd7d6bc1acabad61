// The host's end of the channel: one JSON request a line in, marked JSON packets out.
package boardmark.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Map;

final class Channel {
    private static final int PACKET_SIZE = 1 << 20;

    private final BufferedReader requests =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8));
    private final FileOutputStream packets = new FileOutputStream(FileDescriptor.out);
    private final StringBuilder items = new StringBuilder();

    /** Counts moves and calls, for the watchdog. */
    volatile int step;
    volatile boolean busy;
    /** This process must not begin another run. */
    volatile boolean retire;
    final Map<String, Object> settings = receive();

    static double cpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1000.0;
    }

    double number(String setting) {
        return ((Number) settings.get(setting)).doubleValue();
    }

    Map<String, Object> receive() {
        busy = false;
        String line = readLine();
        step++;
        busy = true;
        return Json.read(line);
    }

    synchronized void add(CharSequence item) {
        items.append(items.length() == 0 ? "" : ",").append(item);
        if (items.length() > PACKET_SIZE) {
            send(false);
        }
    }

    synchronized void send(boolean done) {
        if (!done && !busy) {
            return;
        }
        busy = !done;
        double cpu = number("backstop") > 0 ? cpuSeconds() : 0; // otherwise the grader has its own count
        String packet = settings.get("mark") + "{\"done\":" + done + ",\"retire\":" + retire
                + ",\"cpu\":" + cpu + ",\"items\":[" + items + "]}\n";
        items.setLength(0);
        try {
            packets.write(packet.getBytes(UTF_8));
        } catch (IOException e) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Sends what is left as the last packet. The grader looks at what we left running, then ends us. */
    synchronized void hangUp() {
        retire = true;
        send(true);
        while (true) {
            readLine();
        }
    }

    private String readLine() {
        try {
            String line = requests.readLine();
            if (line != null) {
                return line;
            }
        } catch (IOException e) {
            // the grader is gone
        }
        Runtime.getRuntime().halt(0);
        return "";
    }
}
