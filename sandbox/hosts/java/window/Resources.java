// Finds an image or a sound that the program names as it lay at home, and notes one that isn't here.
package boardmark.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;

final class Resources {
    /** The last one that this run asked for in vain. */
    static volatile String missing;

    private Resources() {}

    /** Failing the path itself, the project's first file of that name, in any case and any folder. */
    static File file(String path) {
        File file = new File(FileNames.found(path));
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        File found = file.exists() ? file : search(new File(FileNames.ROOT), name);
        missing = found == null ? name : missing;
        return found == null ? file : found;
    }

    static URL address(String name) {
        try {
            File file = file(name);
            return file.exists() ? file.toURI().toURL() : null;
        } catch (IOException e) {
            return null;
        }
    }

    static InputStream open(URL address) throws IOException {
        if (address.getProtocol().equals("file")) {
            String path = address.getPath().replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
            return new FileInputStream(file(URLDecoder.decode(path, StandardCharsets.UTF_8)));
        } else if (address.getProtocol().equals("jar")) {
            return address.openStream();
        }
        missing = address.toString();
        throw new IOException("Programs have no network here.");
    }

    private static File search(File folder, String name) {
        File[] files = FileNames.listFiles(folder);
        for (File file : files == null ? new File[0] : files) {
            File found = file.isFile() ? file.getName().equalsIgnoreCase(name) ? file : null
                    : java.nio.file.Files.isSymbolicLink(file.toPath()) ? null : search(file, name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
