// Rewrites one of the program's classes, so that it calls our stand-ins and shows us what it catches.
package boardmark.host;

import static boardmark.host.Redirects.OURS;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

final class Rewriter {
    private static final int DUPLICATE = 89, INVOKE_VIRTUAL = 182, INVOKE_STATIC = 184, INVOKE_INTERFACE = 185;
    private static final int NEW = 187, FAR_JUMP = 200;
    private static final int HANDLE_STATIC = 6, HANDLE_SPECIAL = 7;
    private static final int GUARD_SIZE = 9, LONGEST_CODE = 65_535;
    /** What a program catches after bad input, which is neither a Stop nor a refusal. */
    private static final Set<String> OF_BAD_INPUT =
            Set.of("java/lang/NumberFormatException", "java/util/InputMismatchException");

    private final ByteBuffer in;
    private final ConstantPool pool;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    /** Entries of the pool, each with the entry of its stand-in. */
    private final Map<Integer, Integer> methods = new HashMap<>(), subclasses = new HashMap<>();
    private final int thisClass;
    private final int caught;

    private Rewriter(byte[] original) {
        in = ByteBuffer.wrap(original).position(8);
        pool = new ConstantPool(in);
        thisClass = in.getChar(in.position() + 2);
        caught = pool.addMethod(OURS + "Steady", "caught", "(Ljava/lang/Throwable;)V");
    }

    static byte[] rewrite(byte[] original) {
        Rewriter rewriter = new Rewriter(original);
        rewriter.findStandIns();
        rewriter.copyBody();
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(original, 0, 8);
        rewriter.pool.writeTo(whole);
        whole.writeBytes(rewriter.out.toByteArray());
        return whole.toByteArray();
    }

    private void findStandIns() {
        int count = pool.size();
        for (int i = 1; i < count; i++) {
            if (pool.tag(i) == ConstantPool.TEXT && pool.text(i).contains("java/")) {
                for (Map.Entry<String, String> names : Redirects.CLASSES.entrySet()) {
                    String text = pool.text(i), old = names.getKey(), ours = OURS + names.getValue();
                    pool.setText(i, text.equals(old) ? ours : text.replace(old + ";", ours + ";"));
                }
            }
        }
        Map<Integer, List<Integer>> constructors = new HashMap<>();
        for (int i = 1; i < count; i++) {
            if (pool.tag(i) != ConstantPool.METHOD && pool.tag(i) != ConstantPool.INTERFACE_METHOD) {
                continue;
            }
            String owner = pool.className(pool.first(i)), name = pool.text(pool.first(pool.second(i)));
            Method ours = Redirects.standIn(Redirects.declaring(owner, name, typeAt(i)) + "." + name, typeAt(i));
            if (ours != null) {
                String holder = ours.getDeclaringClass().getName().replace('.', '/');
                methods.put(i, pool.addMethod(holder, ours.getName(), Redirects.typeOf(ours)));
            } else if (name.equals("<init>") && Redirects.SUBCLASSES.containsKey(owner)) {
                constructors.putIfAbsent(pool.first(i), new ArrayList<>());
                constructors.get(pool.first(i)).add(i);
            }
        }
        for (Map.Entry<Integer, List<Integer>> used : constructors.entrySet()) {
            redirectConstructors(used.getKey(), used.getValue());
        }
        for (int i = 1; i < count; i++) {
            if (pool.tag(i) == ConstantPool.HANDLE && pool.entry(i).get(1) != HANDLE_SPECIAL
                    && redirect(pool.entry(i), 2, methods)) {
                pool.entry(i).put(1, (byte) HANDLE_STATIC);
            }
        }
    }

    /** Whether the entry that is named at this place has a stand-in, which is then named in its stead. */
    private static boolean redirect(ByteBuffer bytes, int at, Map<Integer, Integer> standIns) {
        Integer ours = standIns.get((int) bytes.getChar(at));
        if (ours != null) {
            bytes.putChar(at, (char) (int) ours);
        }
        return ours != null;
    }

    private String typeAt(int method) {
        return pool.text(pool.second(pool.second(method)));
    }

    /** All of them or none, since each `new` must name the same class as its constructor. */
    private void redirectConstructors(int owner, List<Integer> constructors) {
        for (int constructor : constructors) {
            if (!Redirects.subclassHasConstructor(pool.className(owner), typeAt(constructor))) {
                return;
            }
        }
        int ours = pool.addClass(OURS + Redirects.SUBCLASSES.get(pool.className(owner)));
        subclasses.put(owner, ours);
        for (int constructor : constructors) {
            pool.entry(constructor).putChar(1, (char) ours);
        }
    }

    private void copyBody() {
        copy(4); // access flags and this class
        int superclass = in.getChar();
        put(subclasses.getOrDefault(superclass, superclass), 2);
        copy(2 * copyCount());
        for (int fieldsThenMethods = 0; fieldsThenMethods < 2; fieldsThenMethods++) {
            for (int members = copyCount(); members > 0; members--) {
                Frames frames = new Frames(pool, thisClass, copyCount(), copyCount(), copyCount());
                for (int attributes = copyCount(); attributes > 0; attributes--) {
                    boolean isCode = pool.text(copyCount()).equals("Code");
                    byte[] attribute = take(in, in.getInt());
                    putSized(isCode ? rewritten(ByteBuffer.wrap(attribute), frames) : attribute);
                }
            }
        }
        copy(in.remaining());
    }

    /**
     * One method's instructions, handlers and stack map. No instruction moves, so offsets stay true.
     * A handler is entered through a guard at the method's end, which calls Steady.caught and jumps to it.
     * A loop that may be polling goes round by way of such a guard too.
     */
    private byte[] rewritten(ByteBuffer from, Frames frames) {
        int stack = from.getChar(), locals = from.getChar();
        byte[] code = patched(take(from, from.getInt()));
        ByteBuffer handlers = ByteBuffer.wrap(take(from, 8 * from.getChar()));
        List<Integer> loops = pollingLoops(ByteBuffer.wrap(code), frames), guarded = new ArrayList<>();
        ByteBuffer guards = ByteBuffer.allocate(GUARD_SIZE * (handlers.capacity() / 8 + loops.size()));
        boolean mayGuard = guards.capacity() > 0 && code.length + guards.capacity() <= LONGEST_CODE
                && !Instructions.locks(code);
        for (int at = 0; mayGuard && at < handlers.capacity(); at += 8) {
            int handler = handlers.getChar(at + 4), type = handlers.getChar(at + 6);
            if (type != 0 && OF_BAD_INPUT.contains(pool.className(type))) {
                continue;
            }
            if (!guarded.contains(handler)) {
                guarded.add(handler);
                guards.put((byte) DUPLICATE).put((byte) INVOKE_STATIC).putChar((char) caught);
                int jump = code.length + guards.position();
                guards.put((byte) FAR_JUMP).putInt(handler - jump);
            }
            handlers.putChar(at + 4, (char) (code.length + GUARD_SIZE * guarded.indexOf(handler)));
        }
        for (int at : code.length + guards.capacity() <= Short.MAX_VALUE ? loops : List.<Integer>of()) {
            int start = Instructions.loopStart(ByteBuffer.wrap(code), at);
            ByteBuffer.wrap(code).putShort(at + 1, (short) (code.length + guards.position() - at));
            guarded.add(start);
            int looped = pool.addMethod(Redirects.loops, frames.isMain() ? "loopedInMain" : "looped", "()V");
            guards.put((byte) 0).put((byte) INVOKE_STATIC).putChar((char) looped);
            int jump = code.length + guards.position();
            guards.put((byte) FAR_JUMP).putInt(start - jump);
        }
        ByteBuffer to = ByteBuffer.allocate(from.capacity() + guarded.size() * (GUARD_SIZE + 10 + 3 * locals));
        to.putChar((char) (guarded.isEmpty() ? stack : Math.max(2, stack))).putChar((char) locals);
        to.putInt(code.length + guards.position()).put(code).put(guards.flip());
        to.putChar((char) (handlers.capacity() / 8)).put(handlers);
        int attributes = from.getChar();
        to.putChar((char) attributes);
        while (attributes-- > 0) {
            char name = from.getChar();
            byte[] attribute = take(from, from.getInt());
            if (!guarded.isEmpty() && pool.text(name).equals("StackMapTable")) {
                attribute = frames.withCopies(attribute, guarded, code.length, GUARD_SIZE);
            }
            to.putChar(name).putInt(attribute.length).put(attribute);
        }
        return Arrays.copyOf(to.array(), to.position());
    }

    /** The last jump of each loop that neither counts nor iterates, nor works out its method's result by calls. */
    private List<Integer> pollingLoops(ByteBuffer code, Frames frames) {
        List<Integer> jumps = new ArrayList<>();
        for (int at = 0; Redirects.loops != null && at < code.capacity(); at = Instructions.next(code, at)) {
            int start = Instructions.loopStart(code, at);
            boolean polls = start >= 0 && !Instructions.advances(code, start, at, frames.isMain());
            for (int inner = start; polls && inner < at; inner = Instructions.next(code, inner)) {
                int operation = code.get(inner) & 0xff;
                if (operation >= INVOKE_VIRTUAL && operation <= INVOKE_INTERFACE) {
                    String name = pool.text(pool.first(pool.second(code.getChar(inner + 1))));
                    polls = !name.equals("hasNext") && (frames.returnsNothing() || name.startsWith("print"));
                }
            }
            if (polls) {
                jumps.add(at);
            }
        }
        return jumps;
    }

    private byte[] patched(byte[] bytes) {
        ByteBuffer code = ByteBuffer.wrap(bytes);
        for (int at = 0; at < bytes.length; at = Instructions.next(code, at)) {
            int operation = bytes[at] & 0xff;
            if (operation == NEW) {
                redirect(code, at + 1, subclasses);
            } else if ((operation == INVOKE_VIRTUAL || operation == INVOKE_STATIC || operation == INVOKE_INTERFACE)
                    && redirect(code, at + 1, methods)) {
                code.put(at, (byte) INVOKE_STATIC);
                if (operation == INVOKE_INTERFACE) {
                    code.putChar(at + 3, (char) 0); // its last two bytes become instructions that do nothing
                }
            }
        }
        return bytes;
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
}
