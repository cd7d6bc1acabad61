// Puts the working folder back as it was, after a run that changed it.
package boardmark.host;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

final class Folder {
    /** Every watched entry bears this time, so any change shows, however coarse the clock. */
    private static final long LONG_AGO = 1_000_000_000_000L;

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

    void restore() throws IOException {
        empty(path);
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
