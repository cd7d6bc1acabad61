// A method's stack map: the types that the verifier expects wherever a jump or an exception arrives.
package boardmark.host;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A type is held as its tag, followed by two bytes that are its class or offset if it has one. */
final class Frames {
    private static final int INTEGER = 1, FLOAT = 2, DOUBLE = 3, LONG = 4, UNINITIALIZED_THIS = 6, OBJECT = 7;
    private static final int SAME = 251, FULL = 255;

    private final ConstantPool pool;
    private final int owner, access, name, descriptor;

    Frames(ConstantPool pool, int owner, int access, int name, int descriptor) {
        this.pool = pool;
        this.owner = owner;
        this.access = access;
        this.name = name;
        this.descriptor = descriptor;
    }

    /** The map with copies of the frames at these offsets. They are put at `start` and then every `gap` bytes. */
    byte[] withCopies(byte[] table, List<Integer> offsets, int start, int gap) {
        ByteBuffer in = ByteBuffer.wrap(table);
        Map<Integer, byte[]> wanted = new HashMap<>();
        List<Integer> locals = parameters();
        int count = in.getChar(), last = -1, size = table.length;
        for (int i = 0; i < count; i++) {
            int kind = in.get() & 0xff;
            last += 1 + (kind < 128 ? kind % 64 : in.getChar());
            List<Integer> stack = read(in, kind >= 64 && kind <= 247 ? 1 : 0);
            if (kind == FULL) {
                locals = read(in, in.getChar());
                stack = read(in, in.getChar());
            } else if (kind > SAME) {
                locals.addAll(read(in, kind - SAME));
            } else if (kind > 247) {
                locals.subList(locals.size() - (SAME - kind), locals.size()).clear();
            }
            if (offsets.contains(last)) {
                ByteBuffer frame = ByteBuffer.allocate(4 + 3 * (locals.size() + stack.size()));
                write(locals, frame);
                write(stack, frame);
                wanted.put(last, Arrays.copyOf(frame.array(), frame.position()));
                size += (3 + frame.position()) * Collections.frequency(offsets, last);
            }
        }
        ByteBuffer out = ByteBuffer.allocate(size).put(table).putChar(0, (char) (count + offsets.size()));
        for (int offset : offsets) {
            out.put((byte) FULL).putChar((char) (start - last - 1)).put(wanted.get(offset));
            last = start;
            start += gap;
        }
        return out.array();
    }

    boolean isMain() {
        return pool.text(name).equals("main");
    }

    boolean returnsNothing() {
        return pool.text(descriptor).endsWith("V");
    }

    private List<Integer> parameters() {
        List<Integer> types = new ArrayList<>();
        if (!Modifier.isStatic(access)) {
            types.add(pool.text(name).equals("<init>") ? UNINITIALIZED_THIS << 16 : OBJECT << 16 | owner);
        }
        String text = pool.text(descriptor);
        for (int at = 1, end; text.charAt(at) != ')'; at = end) {
            for (end = at; text.charAt(end) == '['; ) {
                end++;
            }
            end = 1 + (text.charAt(end) == 'L' ? text.indexOf(';', end) : end);
            types.add(switch (text.charAt(at)) {
                case '[' -> OBJECT << 16 | pool.addClass(text.substring(at, end));
                case 'L' -> OBJECT << 16 | pool.addClass(text.substring(at + 1, end - 1));
                case 'F' -> FLOAT << 16;
                case 'D' -> DOUBLE << 16;
                case 'J' -> LONG << 16;
                default -> INTEGER << 16;
            });
        }
        return types;
    }

    private static List<Integer> read(ByteBuffer in, int count) {
        List<Integer> types = new ArrayList<>();
        while (count-- > 0) {
            int tag = in.get();
            types.add(tag << 16 | (tag >= OBJECT ? in.getChar() : 0));
        }
        return types;
    }

    private static void write(List<Integer> types, ByteBuffer out) {
        out.putChar((char) types.size());
        for (int type : types) {
            out.put((byte) (type >> 16));
            if (type >> 16 >= OBJECT) {
                out.putChar((char) type);
            }
        }
    }
}
