// Turns the program's values into JSON and back. What isn't plain data stays here, behind a number.
package boardmark.host;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;

final class Values {
    /** The caller named something that the program doesn't have, or passed what doesn't fit. */
    static final class Missing extends RuntimeException {
        Missing(String message) {
            super(message, null, false, false);
        }
    }

    private static final int MOST_PARTS = 200_000, DEEPEST = 40;

    final List<Object> earlier = new ArrayList<>();
    /** How far the arguments read so far were from the types that they were read as. */
    int misfit;

    private final Map<Long, Object> objects = new HashMap<>();
    private final Map<Object, Long> numbers = new IdentityHashMap<>();
    private long last;
    private int room;

    Values(long firstNumber) {
        last = firstNumber;
    }

    void clear() {
        objects.clear();
        numbers.clear();
    }

    Object read(Object data, Type wanted) {
        Class<?> type = wanted instanceof ParameterizedType generic ? (Class<?>) generic.getRawType()
                : wanted instanceof Class<?> plain ? plain : Object.class;
        misfit += type == Object.class ? 4 : 0;
        Object value = data;
        if (data instanceof Map<?, ?> tagged) {
            value = readTagged(tagged, wanted, type);
        } else if (data instanceof List<?> parts) {
            value = readParts(parts, wanted, type);
        } else if (data instanceof String text && type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                value = ((Enum<?>) constant).name().equals(text) ? constant : value;
            }
            misfit++;
        } else if (data instanceof String text && text.length() == 1 && boxed(type) == Character.class) {
            value = text.charAt(0);
            misfit++;
        }
        if (value instanceof Number number) {
            value = converted(number, boxed(type));
        }
        if (value == null ? type.isPrimitive() : !boxed(type).isInstance(value)) {
            throw new Missing("an argument isn't a " + type.getSimpleName());
        }
        return value;
    }

    private Object readTagged(Map<?, ?> tagged, Type wanted, Class<?> type) {
        if (tagged.get("ref") instanceof Long number) {
            if (!objects.containsKey(number)) {
                throw new Missing("the object is gone: the program was started again");
            }
            return objects.get(number);
        }
        if (tagged.get("earlier") instanceof Long index) {
            return earlier.get(index.intValue());
        }
        if (tagged.get("float") instanceof String text) {
            return Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
        }
        if (tagged.get("dict") instanceof List<?> pairs) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object pair : pairs) {
                List<Object> both = Json.list(pair);
                map.put(read(both.get(0), inner(wanted, 0)), read(both.get(1), inner(wanted, 1)));
            }
            return map;
        }
        boolean asSet = tagged.containsKey("set") && type.isAssignableFrom(Set.class);
        return readParts(Json.list(tagged.values().iterator().next()), wanted, asSet ? Set.class : type);
    }

    private Object readParts(List<?> parts, Type wanted, Class<?> type) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), parts.size());
            for (int i = 0; i < parts.size(); i++) {
                Array.set(array, i, read(parts.get(i), type.getComponentType()));
            }
            return array;
        }
        Collection<Object> collection = type.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : Set.class.isAssignableFrom(type) ? new LinkedHashSet<>() : new LinkedList<>();
        for (Object part : parts) {
            collection.add(read(part, inner(wanted, 0)));
        }
        return collection;
    }

    private static Type inner(Type type, int index) {
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : null;
        return arguments != null && index < arguments.length ? arguments[index] : Object.class;
    }

    private Object converted(Number number, Class<?> type) {
        boolean whole = number instanceof Long || number instanceof Integer;
        long value = number.longValue();
        if (whole && value == (int) value && type.isAssignableFrom(Integer.class)) {
            return (int) value;
        }
        misfit += type == Double.class && !whole ? 0 : type == Long.class ? 1 : 2;
        if (type == Double.class) return number.doubleValue();
        if (type == Float.class) return number.floatValue();
        if (whole && type == Long.class) return value;
        if (whole && type == Short.class && value == (short) value) return (short) value;
        if (whole && type == Byte.class && value == (byte) value) return (byte) value;
        return number;
    }

    private static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0).getClass() : type;
    }

    Object write(Object value) {
        room = MOST_PARTS;
        return write(value, 0);
    }

    private Object write(Object value, int depth) {
        room--;
        if (value == null || value instanceof String || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        boolean library = value.getClass().getClassLoader() == null;
        if (library && (value instanceof Character || value instanceof CharSequence)) {
            return value.toString();
        }
        if (library && value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? number : Json.object("float", number.toString());
        }
        if (depth < DEEPEST && room > 0) {
            List<Object> parts = new ArrayList<>();
            if (value.getClass().isArray()) {
                for (int i = 0; i < Array.getLength(value); i++) {
                    parts.add(write(Array.get(value, i), depth + 1));
                }
                return parts;
            }
            if (library && value instanceof Collection<?> collection) {
                for (Object part : collection) {
                    parts.add(write(part, depth + 1));
                }
                return value instanceof Set ? Json.object("set", parts) : parts;
            }
            if (library && value instanceof Map<?, ?> map) {
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    parts.add(write(new Object[] {entry.getKey(), entry.getValue()}, depth + 1));
                }
                return Json.object("dict", parts);
            }
        }
        if (!numbers.containsKey(value)) {
            numbers.put(value, ++last);
            objects.put(last, value);
        }
        return Json.object("ref", numbers.get(value), "type", value.getClass().getSimpleName());
    }
}
