// Loads the program's classes. Each run has a new loader, and so its own static fields.
package boardmark.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

final class Loader extends ClassLoader {
    /** Marks the program's own frames in a stack trace. */
    static final String NAME = "program";

    private static final Map<String, byte[]> REWRITTEN = new ConcurrentHashMap<>();
    private static final Map<String, Class<?>> LIBRARY = new ConcurrentHashMap<>();

    private final Server server;

    Loader(Server server) {
        super(NAME, getPlatformClassLoader());
        this.server = server;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> found = LIBRARY.get(name);
        if (found != null || (found = findLoadedClass(name)) != null) {
            return found;
        }
        boolean ours = name.startsWith("boardmark.host.");
        byte[] bytes = ours || name.startsWith("java.") ? null : bytesOf(name);
        if (bytes != null) {
            return defineClass(name, bytes, 0, bytes.length);
        }
        server.usesLogging |= name.startsWith("java.util.logging.");
        if (name.equals("java.util.Set") || name.equals("java.util.Map")) {
            Chance.fixTheOrderOfSets();
        }
        found = ours ? Class.forName(name) : getParent().loadClass(name);
        LIBRARY.put(name, found);
        return found;
    }

    /** The project's folders and jars follow the host on the class path. An upload may have lost its folders. */
    @Override
    protected URL findResource(String name) {
        URL found = getSystemResource(name);
        found = found != null ? found : getSystemResource(name.substring(name.lastIndexOf('/') + 1));
        return found != null ? found : server.lostResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return getSystemResources(name);
    }

    private byte[] bytesOf(String name) {
        if (!REWRITTEN.containsKey(name)) {
            String path = name.replace('.', '/') + ".class";
            File file = new File((String) server.channel.settings.get("classes"), path);
            URL library = file.exists() ? null : getSystemResource(path);
            boolean inJar = library != null && library.getProtocol().equals("jar");
            try (InputStream in = inJar ? library.openStream() : new FileInputStream(file)) {
                REWRITTEN.put(name, Rewriter.rewrite(in.readAllBytes()));
            } catch (IOException e) {
                return null;
            }
        }
        return REWRITTEN.get(name);
    }
}
