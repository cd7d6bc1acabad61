// Puts the working folder back as it was, after a run that changed it.
package boardmark.host;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

final class Folder {
    /** Every watched entry bears this time, so any change shows, however coarse the clock. */
    private static final long LONG_AGO = 1_000_000_000_000L;
    private static final int TRIES = 6;
    private static final List<WeakReference<Closeable>> OPENED = new ArrayList<>();

    private final File path = new File("").getAbsoluteFile();
    private final File original;
    private final List<File> watched = new ArrayList<>();

    Folder(String original) {
        this.original = new File(original);
        stamp(path);
    }

    boolean changed() {
        for (File file : watched) {
            if (file.lastModified() != LONG_AGO) {
                return true;
            }
        }
        return false;
    }

    long growth() {
        return size(path) - size(original);
    }

    static synchronized void opened(Closeable file) {
        OPENED.add(new WeakReference<>(file));
    }

    /** As the end of its process would, since Windows removes no file that is open. */
    static synchronized void closeAll() {
        while (!OPENED.isEmpty()) {
            try (Closeable file = OPENED.remove(OPENED.size() - 1).get()) {
                // which closes it
            } catch (IOException | RuntimeException | Stop e) {
                // the run that it belonged to is over
            }
        }
    }

    void restore() throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                empty(path);
                break;
            } catch (IOException e) {
                if (tries == TRIES) {
                    throw e;
                }
                System.gc(); // a file that the library opened, as a Scanner does, is closed once it is collected
                LockSupport.parkNanos(1_000_000L << tries);
            }
        }
        copy(original, path);
        watched.clear();
        stamp(path);
    }

    private void stamp(File file) {
        if (!file.getName().endsWith(".java")) {
            for (File inner : inside(file)) {
                stamp(inner);
            }
            file.setLastModified(LONG_AGO);
            watched.add(file);
        }
    }

    private static File[] inside(File file) {
        File[] files = file.listFiles();
        return files == null ? new File[0] : files;
    }

    private static void empty(File folder) throws IOException {
        for (File file : inside(folder)) {
            if (!Files.isSymbolicLink(file.toPath())) {
                empty(file);
            }
            Files.delete(file.toPath());
            if (file.exists()) { // Windows may put off the removal until the file is closed
                throw new IOException(file + " is still open");
            }
        }
    }

    private static void copy(File from, File to) throws IOException {
        for (File file : inside(from)) {
            File copy = new File(to, file.getName());
            Files.copy(file.toPath(), copy.toPath());
            copy(file, copy);
        }
    }

    private static long size(File folder) {
        long size = 0;
        for (File file : inside(folder)) {
            size += Files.isSymbolicLink(file.toPath()) ? 0 : file.isFile() ? file.length() : size(file);
        }
        return size;
    }
}
