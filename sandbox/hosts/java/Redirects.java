// Which of the library's classes, constructors and methods have a stand-in of ours.
package boardmark.host;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A call goes to a stand-in only if that has its very signature. Any other, as in a later JDK, stays real. */
final class Redirects {
    static final String OURS = "boardmark/host/";

    /** Classes replaced wherever they are named. */
    static final Map<String, String> CLASSES = table("""
            java/io/Console Terminal
            java/util/concurrent/ThreadLocalRandom Chance
            """);

    /** Classes for which `new` makes our subclass. */
    static final Map<String, String> SUBCLASSES = table("""
            java/util/Random Chance
            java/security/SecureRandom Chance$Secure
            java/util/Date Dates$Now
            java/util/GregorianCalendar Dates$Gregorian
            java/io/File FileNames$Named
            java/io/FileReader FileNames$TextInput
            java/io/FileInputStream FileNames$Input
            java/io/FileWriter FileNames$TextOutput
            java/io/FileOutputStream FileNames$Output
            java/io/PrintWriter FileNames$Printer
            java/io/PrintStream FileNames$BytePrinter
            java/io/RandomAccessFile FileNames$RandomAccess
            """);

    /** Methods, each with the class that has a static one of its name, which takes any object first. */
    static final Map<String, String> METHODS = table("""
            java/lang/System.exit Steady
            java/lang/System.console Steady
            java/lang/Runtime.exit Steady
            java/lang/Runtime.halt Steady
            java/lang/Runtime.addShutdownHook Steady
            java/lang/Runtime.removeShutdownHook Steady
            java/lang/ProcessHandle.pid Steady
            java/awt/EventQueue.invokeLater Steady
            java/awt/EventQueue.invokeAndWait Steady
            javax/swing/SwingUtilities.invokeLater Steady
            javax/swing/SwingUtilities.invokeAndWait Steady
            java/lang/Runtime.exec Commands
            java/lang/ProcessBuilder.start Commands
            java/lang/Math.random Chance$Static
            java/lang/StrictMath.random Chance$Static
            java/util/Collections.shuffle Chance$Static
            java/util/Random.setSeed Chance$Static
            java/util/UUID.randomUUID Chance$Static
            java/util/random/RandomGenerator.getDefault Chance$Static
            java/security/SecureRandom.getInstanceStrong Chance$Static
            java/lang/System.currentTimeMillis Time
            java/lang/System.nanoTime Time
            java/lang/Thread.sleep Time
            java/util/concurrent/TimeUnit.sleep Time
            java/util/Calendar.getInstance Dates
            java/util/GregorianCalendar.getInstance Dates
            java/util/Timer.schedule Dates
            java/util/Timer.scheduleAtFixedRate Dates
            java/time/Clock.system Dates
            java/time/Clock.systemUTC Dates
            java/time/Clock.systemDefaultZone Dates
            java/time/Instant.now Dates.instant
            java/time/LocalDate.now Dates.localDate
            java/time/LocalTime.now Dates.localTime
            java/time/LocalDateTime.now Dates.localDateTime
            java/time/ZonedDateTime.now Dates.zonedDateTime
            java/time/OffsetDateTime.now Dates.offsetDateTime
            java/time/OffsetTime.now Dates.offsetTime
            java/time/Year.now Dates.year
            java/time/YearMonth.now Dates.yearMonth
            java/time/MonthDay.now Dates.monthDay
            java/io/File.list FileNames
            java/io/File.listFiles FileNames
            java/nio/file/Files.list FileNames
            java/nio/file/Path.of FileNames
            java/nio/file/Paths.get FileNames
            """);

    /** The names of those methods that are also redirected where a subclass inherits them. */
    static final Set<String> INHERITED = new HashSet<>();

    /** The class whose `looped` or `loopedInMain` is called in each round of a loop that may be polling. Null if none is. */
    static String loops;

    /** Holds the program's classes as they were compiled. They are looked at, and never run. */
    private static ClassLoader originals;

    private Redirects() {}

    /** The class that `owner` has this method from, if that matters. */
    static synchronized String declaring(String owner, String name, String type) {
        if (!INHERITED.contains(name)) {
            return owner;
        }
        try {
            URL[] classes = {new File((String) Steady.server.channel.settings.get("classes")).toURI().toURL()};
            originals = originals == null ? new URLClassLoader(classes) : originals;
            for (Method method : Class.forName(owner.replace('/', '.'), false, originals).getMethods()) {
                if (method.getName().equals(name) && typeOf(method).equals(type)) {
                    return method.getDeclaringClass().getName().replace('.', '/');
                }
            }
        } catch (IOException | ClassNotFoundException | LinkageError e) {
            // the program will meet the same, if it gets that far
        }
        return owner;
    }

    /** The stand-in for a method, given as "java/lang/Math.random" and "()D". Null if there is none. */
    static Method standIn(String method, String type) {
        String target = METHODS.get(method);
        if (target == null) {
            return null;
        }
        int dot = target.indexOf('.'), ownerEnd = method.indexOf('.');
        String name = dot < 0 ? method.substring(ownerEnd + 1) : target.substring(dot + 1);
        String withObject = "(L" + method.substring(0, ownerEnd) + ";" + type.substring(1);
        Method found = null;
        for (Method ours : ours(dot < 0 ? target : target.substring(0, dot)).getDeclaredMethods()) {
            String signature = ours.getName().equals(name) ? typeOf(ours) : "";
            if (signature.equals(withObject) || found == null && signature.equals(type)) {
                found = ours;
            }
        }
        return found;
    }

    static boolean subclassHasConstructor(String owner, String type) {
        for (Constructor<?> ours : ours(SUBCLASSES.get(owner)).getConstructors()) {
            if (typeOf(ours).equals(type)) {
                return true;
            }
        }
        return false;
    }

    static String typeOf(Executable method) {
        StringBuilder type = new StringBuilder("(");
        for (Class<?> parameter : method.getParameterTypes()) {
            type.append(parameter.descriptorString());
        }
        Class<?> result = method instanceof Method named ? named.getReturnType() : void.class;
        return type.append(')').append(result.descriptorString()).toString();
    }

    static Class<?> ours(String name) {
        try {
            return Class.forName("boardmark.host." + name, false, Redirects.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new NoClassDefFoundError(name);
        }
    }

    static Map<String, String> table(String lines) {
        Map<String, String> table = new HashMap<>();
        for (String line : lines.split("\n")) {
            table.put(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ') + 1));
        }
        return table;
    }
}
