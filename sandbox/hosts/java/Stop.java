// Unwinds a program whose run is over. No handler of the program's ever sees it.
package boardmark.host;

public final class Stop extends Error {
    Stop() {
        super(null, null, false, false);
    }
}
