// Rewrites one of the program's classes, so that it calls our stand-ins and can always be stopped.
package boardmark.host;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

final class Rewriter {
    private static final String OURS = "boardmark/host/";
    private static final int INVOKE_VIRTUAL = 182, INVOKE_STATIC = 184, NEW = 187, THROW = 191;
    private static final int HANDLE_VIRTUAL = 5, HANDLE_STATIC = 6;

    /** Classes replaced wherever they are named. */
    private static final Map<String, String> CLASSES =
            Map.of("java/io/Console", "Terminal", "java/util/concurrent/ThreadLocalRandom", "Chance");
    /** Classes for which `new` makes our subclass. */
    private static final Map<String, String> SUBCLASSES =
            Map.of("java/util/Random", "Chance", "java/security/SecureRandom", "Chance$Secure");
    /** Methods that Steady has under the same name. */
    private static final Set<String> STATIC = Set.of(
            "java/lang/System.exit(I)", "java/lang/System.console()", "java/lang/System.currentTimeMillis()",
            "java/lang/System.nanoTime()", "java/lang/Thread.sleep(J)", "java/lang/Thread.sleep(JI)",
            "java/lang/Thread.sleep(Ljava/time/Duration;)", "java/lang/Math.random()",
            "java/lang/StrictMath.random()", "java/util/Collections.shuffle(Ljava/util/List;)",
            "java/util/random/RandomGenerator.getDefault()", "java/security/SecureRandom.getInstanceStrong()");
    /** Likewise, with the object as a first argument. */
    private static final Set<String> VIRTUAL = Set.of(
            "java/lang/Runtime.exit(I)", "java/lang/Runtime.halt(I)", "java/lang/ProcessBuilder.start()",
            "java/lang/Runtime.exec(Ljava/lang/String;)", "java/lang/Runtime.exec([Ljava/lang/String;)",
            "java/util/concurrent/TimeUnit.sleep(J)", "java/util/Random.setSeed(J)");

    private final ByteBuffer in;
    private final ConstantPool pool;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Set<Integer> madeStatic = new HashSet<>();
    private final Map<Integer, Integer> subclasses = new HashMap<>();
    private final int stop;

    private Rewriter(byte[] original) {
        in = ByteBuffer.wrap(original).position(8);
        pool = new ConstantPool(in);
        stop = pool.addClass(OURS + "Stop");
    }

    static byte[] rewrite(byte[] original) {
        Rewriter rewriter = new Rewriter(original);
        rewriter.redirect();
        rewriter.copyBody();
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(original, 0, 8);
        rewriter.pool.writeTo(whole);
        whole.writeBytes(rewriter.out.toByteArray());
        return whole.toByteArray();
    }

    private void redirect() {
        int count = pool.size();
        for (int i = 1; i < count; i++) {
            if (pool.tag(i) == ConstantPool.TEXT) {
                for (Map.Entry<String, String> names : CLASSES.entrySet()) {
                    String text = pool.text(i), old = names.getKey(), ours = OURS + names.getValue();
                    pool.setText(i, text.equals(old) ? ours : text.replace(old + ";", ours + ";"));
                }
            } else if (pool.tag(i) == ConstantPool.CLASS && SUBCLASSES.containsKey(pool.className(i))) {
                subclasses.put(i, 0);
            }
        }
        for (int i = 1; i < count; i++) {
            if (pool.tag(i) == ConstantPool.METHOD || pool.tag(i) == ConstantPool.INTERFACE_METHOD) {
                redirectMethod(i);
            }
        }
        for (int i = 1; i < count; i++) {
            if (pool.tag(i) == ConstantPool.HANDLE && pool.entry(i).get(1) == HANDLE_VIRTUAL
                    && madeStatic.contains((int) pool.entry(i).getChar(2))) {
                pool.entry(i).put(1, (byte) HANDLE_STATIC);
            }
        }
    }

    private void redirectMethod(int index) {
        String owner = pool.className(pool.first(index));
        int name = pool.first(pool.second(index));
        String type = pool.text(pool.second(pool.second(index)));
        String method = owner + "." + pool.text(name) + type.substring(0, type.indexOf(')') + 1);
        boolean extendsRandom = subclasses.containsKey((int) in.getChar(in.position() + 4));
        if (VIRTUAL.contains(method) && !(extendsRandom && owner.equals("java/util/Random"))) {
            madeStatic.add(index);
            type = "(L" + owner + ";" + type.substring(1);
        } else if (pool.text(name).equals("<init>") && subclasses.containsKey(pool.first(index))) {
            pool.entry(index).putChar(1, (char) subclassOf(pool.first(index)));
            return;
        } else if (!STATIC.contains(method)) {
            return;
        }
        int nameAndType = pool.add(ConstantPool.NAME_AND_TYPE, name, pool.addText(type));
        pool.entry(index).put((byte) ConstantPool.METHOD)
                .putChar((char) pool.addClass(OURS + "Steady")).putChar((char) nameAndType);
    }

    private int subclassOf(int index) {
        if (subclasses.getOrDefault(index, -1) == 0) {
            subclasses.put(index, pool.addClass(OURS + SUBCLASSES.get(pool.className(index))));
        }
        return subclasses.getOrDefault(index, index);
    }

    private void copyBody() {
        copy(4); // access flags and this class
        put(subclassOf(in.getChar()), 2);
        copy(2 * copyCount());
        for (int fieldsThenMethods = 0; fieldsThenMethods < 2; fieldsThenMethods++) {
            for (int members = copyCount(); members > 0; members--) {
                copy(6);
                for (int attributes = copyCount(); attributes > 0; attributes--) {
                    boolean isCode = pool.text(copyCount()).equals("Code");
                    byte[] attribute = take(in, in.getInt());
                    putSized(isCode ? new Code(attribute).rewritten() : attribute);
                }
            }
        }
        copy(in.remaining());
    }

    private int copyCount() {
        int count = in.getChar();
        put(count, 2);
        return count;
    }

    private void copy(int size) {
        out.writeBytes(take(in, size));
    }

    private void put(int value, int size) {
        while (size-- > 0) {
            out.write(value >> 8 * size);
        }
    }

    private void putSized(byte[] bytes) {
        put(bytes.length, 4);
        out.writeBytes(bytes);
    }

    private static byte[] take(ByteBuffer from, int size) {
        byte[] bytes = new byte[size];
        from.get(bytes);
        return bytes;
    }

    /** One method's instructions, handlers and stack map. No instruction moves, so offsets stay true. */
    private final class Code {
        private final ByteBuffer from;
        private final ByteBuffer to;

        Code(byte[] attribute) {
            from = ByteBuffer.wrap(attribute);
            to = ByteBuffer.allocate(2 * attribute.length + 64);
        }

        /** Before each catch-all handler goes one for Stop, which throws it on from the method's end. */
        byte[] rewritten() {
            to.putInt(from.getInt()); // the sizes of the stack and the locals
            byte[] code = patched(take(from, from.getInt()));
            ByteBuffer handlers = ByteBuffer.wrap(take(from, 8 * from.getChar()));
            ByteBuffer guards = ByteBuffer.allocate(handlers.capacity());
            for (int at = 0; at < handlers.capacity(); at += 8) {
                int type = handlers.getChar(at + 6);
                String caught = type == 0 ? "java/lang/Throwable" : pool.className(type);
                boolean catchesAll = caught.equals("java/lang/Throwable") || caught.equals("java/lang/Error");
                if (catchesAll && !Instructions.locks(code)) {
                    guards.putInt(handlers.getInt(at)).putChar((char) code.length).putChar((char) stop);
                }
            }
            boolean guarded = guards.flip().hasRemaining();
            to.putInt(code.length + (guarded ? 1 : 0)).put(code);
            if (guarded) {
                to.put((byte) THROW);
            }
            to.putChar((char) ((guards.limit() + handlers.limit()) / 8)).put(guards).put(handlers);
            int attributes = from.getChar();
            to.putChar((char) attributes);
            while (attributes-- > 0) {
                char name = from.getChar();
                byte[] attribute = take(from, from.getInt());
                if (guarded && pool.text(name).equals("StackMapTable")) {
                    attribute = Instructions.withHandlerFrame(attribute, code.length, stop);
                }
                to.putChar(name).putInt(attribute.length).put(attribute);
            }
            return Arrays.copyOf(to.array(), to.position());
        }

        private byte[] patched(byte[] bytes) {
            ByteBuffer code = ByteBuffer.wrap(bytes);
            for (int at = 0; at < bytes.length; at = Instructions.next(code, at)) {
                int operation = bytes[at] & 0xff;
                if (operation == NEW) {
                    code.putChar(at + 1, (char) subclassOf(code.getChar(at + 1)));
                } else if (operation == INVOKE_VIRTUAL && madeStatic.contains((int) code.getChar(at + 1))) {
                    bytes[at] = (byte) INVOKE_STATIC;
                }
            }
            return bytes;
        }
    }
}
