// Reads the grader's requests and writes the host's answers, as JSON.
package boardmark.host;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** The grader writes compact, well-formed JSON, so nothing is checked. */
    static Map<String, Object> read(String text) {
        return map(new Json(text).value());
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> map(Object value) {
        return (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    static List<Object> list(Object value) {
        return (List<Object>) value;
    }

    static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }

    private Object value() {
        if (skip('"')) {
            return string();
        }
        if (skip('[')) {
            List<Object> list = new ArrayList<>();
            while (!skip(']')) {
                list.add(value());
                skip(',');
            }
            return list;
        }
        if (skip('{')) {
            Map<String, Object> map = new LinkedHashMap<>();
            while (!skip('}')) {
                String name = (String) value();
                skip(':');
                map.put(name, value());
                skip(',');
            }
            return map;
        }
        int start = at;
        while (",]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return word(text.substring(start, at));
    }

    private static Object word(String word) {
        if (Character.isLetter(word.charAt(0))) {
            return word.equals("null") ? null : Boolean.valueOf(word);
        }
        if (word.contains(".") || word.contains("e")) {
            return Double.valueOf(word);
        }
        return word.length() < 19 ? Long.parseLong(word) : new java.math.BigInteger(word).longValue();
    }

    private boolean skip(char expected) {
        boolean found = text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private String string() {
        StringBuilder result = new StringBuilder();
        while (!skip('"')) {
            if (!skip('\\')) {
                result.append(text.charAt(at++));
            } else if (skip('u')) {
                result.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
            } else {
                result.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
            }
        }
        return result.toString();
    }

    static String write(Object value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    private static void write(Object value, StringBuilder out) {
        if (value instanceof String text) {
            quote(text, out);
        } else if (value instanceof List<?> list) {
            String comma = "";
            out.append('[');
            for (Object part : list) {
                write(part, out.append(comma));
                comma = ",";
            }
            out.append(']');
        } else if (value instanceof Map<?, ?> map) {
            String comma = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), out.append(comma));
                write(entry.getValue(), out.append(':'));
                comma = ",";
            }
            out.append('}');
        } else {
            out.append(value);
        }
    }

    static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                out.append('\\').append('n');
            } else if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ') {
                out.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }
}
