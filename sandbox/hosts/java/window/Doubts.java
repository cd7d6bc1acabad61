// Tells when a window program's exception may come of running here, beyond what holds for any program.
package boardmark.host;

import java.util.Map;

final class Doubts {
    static final String LACKING = "It uses a part of AWT or Swing that doesn't work here. ";

    private Doubts() {}

    /** Why the error may not happen at home. Null if it would. */
    static String about(Throwable thrown, Map<String, Object> ending, WindowServer server) {
        boolean crash = ending.get("cause").equals("crash");
        if (crash && Resources.missing != null && !(thrown instanceof IndexOutOfBoundsException)) {
            return "It needs " + Resources.missing + ", which isn't among its files here. ";
        }
        if (crash && server.panes.isEmpty() && Boolean.TRUE.equals(server.channel.settings.get("has_form"))) {
            return "Its widgets seem to come from an IntelliJ form, which isn't compiled here. ";
        }
        StackTraceElement[] trace = thrown.getStackTrace();
        boolean inner = trace.length > 0 && !(thrown instanceof StackOverflowError)
                && trace[0].getClassName().startsWith("sun.") && !(thrown instanceof NullPointerException);
        return ending.get("cause").equals("package") || crash && (inner || !ending.containsKey("file")) ? LACKING : null;
    }
}
