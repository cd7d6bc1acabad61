// The lengths of the JVM's instructions, as its specification gives them.
package boardmark.host;

import java.nio.ByteBuffer;
import java.util.BitSet;

final class Instructions {
    private static final int INCREMENT = 132, TABLE_SWITCH = 170, LOOKUP_SWITCH = 171, LOCK = 194, WIDE = 196;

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

    /** Where the instruction jumps back to, or -1. */
    static int loopStart(ByteBuffer code, int at) {
        int operation = code.get(at) & 0xff;
        boolean jumps = operation >= 153 && operation <= 167 || operation == 198 || operation == 199;
        return jumps && code.getShort(at + 1) <= 0 ? at + code.getShort(at + 1) : -1;
    }

    /**
     * Whether a round of this loop changes a local variable that it has from the round before, as in counting.
     * With `bySums`, only arithmetic is such a change, since a main loop may keep the game's state in a variable.
     */
    static boolean advances(ByteBuffer code, int start, int end, boolean bySums) {
        BitSet read = new BitSet(), written = new BitSet();
        for (int at = start, before = 0; at < end; before = code.get(at) & 0xff, at = next(code, at)) {
            int operation = code.get(at) & 0xff, slot = code.get(at + 1) & 0xff;
            boolean loads = operation >= 21 && operation <= 45, stores = operation >= 54 && operation <= 78;
            if (loads && operation >= 26 || stores && operation >= 59) {
                slot = (operation - (loads ? 26 : 59)) % 4;
            }
            if ((loads || operation == INCREMENT) && !written.get(slot)) {
                read.set(slot);
            }
            if (stores && (!bySums || before >= 96 && before <= 131) || operation == INCREMENT) {
                written.set(slot);
            }
        }
        return read.intersects(written);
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
}
