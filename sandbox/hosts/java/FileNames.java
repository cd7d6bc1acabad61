// Lets the program find its files as on Windows, and lists every folder in one order.
package boardmark.host;

import static boardmark.host.Folder.opened;

import java.io.*;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

public final class FileNames {
    static final String ROOT = new File("").getAbsolutePath() + File.separator;

    private FileNames() {}

    /** The path, with its folder, backslashes and letter case put right if it is one of the program's. */
    static String found(String path) {
        if (path == null || path.isEmpty() || new File(path).exists()) {
            return path;
        }
        String slashed = path.replace('\\', '/'), found = slashed.startsWith(ROOT) ? ROOT : "";
        if (found.isEmpty() && (slashed.startsWith("/") || slashed.indexOf(':') == 1)) {
            return path;
        }
        String[] parts = slashed.substring(found.length()).split("/");
        found = found.isEmpty() ? startFor(parts[parts.length > 1 && parts[0].equals(".") ? 1 : 0]) : found;
        for (String part : parts) {
            found += asSpeltIn(found, part) + "/";
        }
        return found.substring(0, found.length() - 1);
    }

    /** The first folder that it may have been started in which holds this name. Empty for the present one. */
    private static String startFor(String name) {
        for (Object start : Json.list(Steady.server.channel.settings.get("starts"))) {
            if (new File(start + asSpeltIn((String) start, name)).exists()) {
                return start.equals("./") ? "" : (String) start;
            }
        }
        return "";
    }

    private static String asSpeltIn(String folder, String part) {
        String[] names = list(new File(folder.isEmpty() ? "." : folder));
        String spelt = null;
        for (String name : names == null ? new String[0] : names) {
            spelt = name.equals(part) || spelt == null && name.equalsIgnoreCase(part) ? name : spelt;
        }
        return spelt == null ? part : spelt;
    }

    public static Path of(String first, String... more) { return Path.of(found(Path.of(first, more).toString())); }
    public static Path get(String first, String... more) { return of(first, more); }

    public static Stream<Path> list(Path folder) throws IOException { return Files.list(folder).sorted(); }
    public static String[] list(File folder) { return sorted(folder.list()); }
    public static String[] list(File folder, FilenameFilter filter) { return sorted(folder.list(filter)); }
    public static File[] listFiles(File folder) { return sorted(folder.listFiles()); }
    public static File[] listFiles(File folder, FilenameFilter filter) { return sorted(folder.listFiles(filter)); }
    public static File[] listFiles(File folder, FileFilter filter) { return sorted(folder.listFiles(filter)); }

    private static <T> T[] sorted(T[] entries) {
        if (entries != null) {
            Arrays.sort(entries);
        }
        return entries;
    }

    public static class Named extends File {
        public Named(String path) { super(found(path)); }
        public Named(String folder, String name) { this(new File(folder, name).getPath()); }
        public Named(File folder, String name) { this(new File(folder, name).getPath()); }
        public Named(URI uri) { super(uri); }
    }

    public static class TextInput extends FileReader {
        public TextInput(String path) throws IOException { super(found(path)); opened(this); }
        public TextInput(String path, Charset charset) throws IOException { super(found(path), charset); opened(this); }
        public TextInput(File file) throws IOException { super(file); opened(this); }
        public TextInput(File file, Charset charset) throws IOException { super(file, charset); opened(this); }
        public TextInput(FileDescriptor open) { super(open); }
    }

    public static class Input extends FileInputStream {
        public Input(String path) throws IOException { super(found(path)); opened(this); }
        public Input(File file) throws IOException { super(file); opened(this); }
        public Input(FileDescriptor open) { super(open); }
    }

    public static class TextOutput extends FileWriter {
        public TextOutput(String path) throws IOException { super(found(path)); opened(this); }
        public TextOutput(String path, boolean add) throws IOException { super(found(path), add); opened(this); }
        public TextOutput(String path, Charset set) throws IOException { super(found(path), set); opened(this); }
        public TextOutput(String path, Charset set, boolean add) throws IOException {
            super(found(path), set, add);
            opened(this);
        }
        public TextOutput(File file) throws IOException { super(file); opened(this); }
        public TextOutput(File file, boolean add) throws IOException { super(file, add); opened(this); }
        public TextOutput(File file, Charset set) throws IOException { super(file, set); opened(this); }
        public TextOutput(File file, Charset set, boolean add) throws IOException {
            super(file, set, add);
            opened(this);
        }
        public TextOutput(FileDescriptor open) { super(open); }
    }

    public static class Output extends FileOutputStream {
        public Output(String path) throws IOException { super(found(path)); opened(this); }
        public Output(String path, boolean add) throws IOException { super(found(path), add); opened(this); }
        public Output(File file) throws IOException { super(file); opened(this); }
        public Output(File file, boolean add) throws IOException { super(file, add); opened(this); }
        public Output(FileDescriptor open) { super(open); }
    }

    public static class Printer extends PrintWriter {
        public Printer(String path) throws IOException { super(found(path)); opened(this); }
        public Printer(String path, String set) throws IOException { super(found(path), set); opened(this); }
        public Printer(String path, Charset set) throws IOException { super(found(path), set); opened(this); }
        public Printer(File file) throws IOException { super(file); opened(this); }
        public Printer(File file, String set) throws IOException { super(file, set); opened(this); }
        public Printer(File file, Charset set) throws IOException { super(file, set); opened(this); }
        public Printer(Writer out) { super(out); }
        public Printer(Writer out, boolean flushes) { super(out, flushes); }
        public Printer(OutputStream out) { super(out); }
        public Printer(OutputStream out, boolean flushes) { super(out, flushes); }
        public Printer(OutputStream out, boolean flushes, Charset set) { super(out, flushes, set); }
    }

    public static class BytePrinter extends PrintStream {
        public BytePrinter(OutputStream out) { super(out); }
        public BytePrinter(OutputStream out, boolean flushes) { super(out, flushes); }
        public BytePrinter(OutputStream out, boolean flushes, Charset set) { super(out, flushes, set); }
        public BytePrinter(OutputStream out, boolean flushes, String set) throws IOException {
            super(out, flushes, set);
        }
        public BytePrinter(String path) throws IOException { super(found(path)); opened(this); }
        public BytePrinter(String path, String set) throws IOException { super(found(path), set); opened(this); }
        public BytePrinter(String path, Charset set) throws IOException { super(found(path), set); opened(this); }
        public BytePrinter(File file) throws IOException { super(file); opened(this); }
        public BytePrinter(File file, String set) throws IOException { super(file, set); opened(this); }
        public BytePrinter(File file, Charset set) throws IOException { super(file, set); opened(this); }
    }

    public static class RandomAccess extends RandomAccessFile {
        public RandomAccess(String path, String mode) throws IOException { super(found(path), mode); opened(this); }
        public RandomAccess(File file, String mode) throws IOException { super(file, mode); opened(this); }
    }
}
