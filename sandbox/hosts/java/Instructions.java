// The lengths of the JVM's instructions and stack map frames, as its specification gives them.
package boardmark.host;

import java.nio.ByteBuffer;

final class Instructions {
    private static final int INCREMENT = 132, TABLE_SWITCH = 170, LOOKUP_SWITCH = 171, LOCK = 194, WIDE = 196;
    private static final int FULL_FRAME = 255, OBJECT = 7;

    private Instructions() {}

    static int next(ByteBuffer code, int at) {
        int operation = code.get(at) & 0xff;
        int aligned = at + 4 & ~3;
        if (operation >= 21 && operation <= 25 || operation >= 54 && operation <= 58) {
            return at + 2; // loads and stores
        }
        if (operation >= 153 && operation <= 168 || operation >= 178 && operation <= 184) {
            return at + 3; // jumps, fields and plain calls
        }
        return switch (operation) {
            case 16, 18, 169, 188 -> at + 2;
            case 17, 19, 20, INCREMENT, 187, 189, 192, 193, 198, 199 -> at + 3;
            case 197 -> at + 4;
            case 185, 186, 200, 201 -> at + 5;
            case WIDE -> at + ((code.get(at + 1) & 0xff) == INCREMENT ? 6 : 4);
            case TABLE_SWITCH -> aligned + 16 + 4 * (code.getInt(aligned + 8) - code.getInt(aligned + 4));
            case LOOKUP_SWITCH -> aligned + 8 + 8 * code.getInt(aligned + 4);
            default -> at + 1;
        };
    }

    /** Whether it has a synchronized block, whose handler must run to release the lock. */
    static boolean locks(byte[] code) {
        for (int at = 0; at < code.length; at = next(ByteBuffer.wrap(code), at)) {
            if ((code[at] & 0xff) == LOCK) {
                return true;
            }
        }
        return false;
    }

    /** The stack map with a last frame: no locals, and an exception of the given class on the stack. */
    static byte[] withHandlerFrame(byte[] table, int offset, int exception) {
        ByteBuffer in = ByteBuffer.wrap(table);
        int frames = in.getChar();
        int last = -1;
        for (int i = 0; i < frames; i++) {
            int kind = in.get() & 0xff;
            last += 1 + (kind < 128 ? kind % 64 : in.getChar());
            if (kind == FULL_FRAME) {
                skipTypes(in, in.getChar());
                skipTypes(in, in.getChar());
            } else {
                skipTypes(in, kind >= 64 && kind <= 247 ? 1 : Math.max(0, kind - 251));
            }
        }
        return ByteBuffer.allocate(table.length + 10).put(table).putChar(0, (char) (frames + 1))
                .put((byte) FULL_FRAME).putChar((char) (offset - last - 1)).putChar((char) 0)
                .putChar((char) 1).put((byte) OBJECT).putChar((char) exception).array();
    }

    private static void skipTypes(ByteBuffer in, int count) {
        while (count-- > 0) {
            if (in.get() >= OBJECT) {
                in.getChar();
            }
        }
    }
}
