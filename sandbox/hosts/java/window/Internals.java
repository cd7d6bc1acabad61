// Reaches the private parts of the JDK's window classes, and makes objects that do nothing.
package boardmark.host;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.misc.Unsafe;

/** An owner is an object, or the name of a class. What a JDK lacks is a LinkageError, and so never the program's. */
final class Internals {
    private static final Map<String, Member> FOUND = new ConcurrentHashMap<>();

    private Internals() {}

    static Object get(Object owner, String name) {
        try {
            return ((Field) member(owner, name, -1)).get(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** For a field that holds an object or a boolean, even a final one. */
    static void set(Object owner, String name, Object value) {
        Field field = (Field) member(owner, name, -1);
        Unsafe unsafe = Unsafe.getUnsafe();
        Object base = owner instanceof String ? unsafe.staticFieldBase(field) : owner;
        long offset = owner instanceof String ? unsafe.staticFieldOffset(field) : unsafe.objectFieldOffset(field);
        if (field.getType() == boolean.class) {
            unsafe.putBoolean(base, offset, (Boolean) value);
        } else {
            unsafe.putReference(base, offset, value);
        }
    }

    static Object call(Object owner, String name, Object... arguments) {
        try {
            return ((Method) member(owner, name, arguments.length)).invoke(owner, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    static Class<?> load(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Wherever the handler gives null, the answer is 0, false or null. */
    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Internals.class.getClassLoader(), new Class<?>[] {type},
                (self, method, arguments) -> {
            Object result = switch (method.getName()) {
                case "equals" -> self == arguments[0];
                case "hashCode" -> System.identityHashCode(self);
                default -> handler.invoke(self, method, arguments);
            };
            Class<?> kind = method.getReturnType();
            return result == null && kind.isPrimitive() && kind != void.class
                    ? Array.get(Array.newInstance(kind, 1), 0) : result;
        }));
    }

    static <T> T inert(Class<T> type) {
        return proxy(type, (self, method, arguments) -> null);
    }

    /** A field if there are -1 parameters. The program's own classes are passed over. */
    private static Member member(Object owner, String name, int parameters) {
        Class<?> type = owner instanceof String named ? load(named) : owner.getClass();
        while (type.getClassLoader() != null) {
            type = type.getSuperclass();
        }
        Class<?> first = type;
        return FOUND.computeIfAbsent(type.getName() + " " + name, key -> {
            for (Class<?> level = first; level != null; level = level.getSuperclass()) {
                for (Member member : parameters < 0 ? level.getDeclaredFields() : level.getDeclaredMethods()) {
                    if (member.getName().equals(name)
                            && !(member instanceof Method method && method.getParameterCount() != parameters)) {
                        ((java.lang.reflect.AccessibleObject) member).setAccessible(true);
                        return member;
                    }
                }
            }
            throw new LinkageError(key);
        });
    }
}
