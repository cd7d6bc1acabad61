// Stands in for the generators that would seed themselves from the clock or the system.
package boardmark.host;

import java.util.Random;

public class Chance extends Random {
    private static final double DAY = 86_400;
    private static Random seeds = new Random(0);
    static Chance shared = new Chance();

    public Chance() {
        super(seeds.nextLong());
    }

    public Chance(long seed) {
        super(steady(seed));
    }

    static void reset(long seed) {
        long mixed = (seed + 1) * 0x9E3779B97F4A7C15L; // neighbouring seeds give Random nearly the same start
        seeds = new Random(mixed ^ mixed >>> 32);
        shared = new Chance();
    }

    /** The seed itself, unless it is the time. */
    static long steady(long seed) {
        long millis = Steady.currentTimeMillis();
        boolean isTime = Math.abs((double) seed - millis) < DAY * 1000
                || Math.abs((double) seed - millis / 1000) < DAY
                || (seed > 60e9 && Math.abs((double) seed - Steady.nanoTime()) < 60e9)
                || (Math.abs(seed) > 100_000 && seed == (int) seed && Math.abs(seed - (int) millis) < 10_000);
        return isTime ? seeds.nextLong() : seed;
    }

    /** In place of ThreadLocalRandom.current(). */
    public static Chance current() {
        return shared;
    }

    /** In place of SecureRandom. */
    public static class Secure extends java.security.SecureRandom {
        private final Random source = new Chance();

        @Override
        public void nextBytes(byte[] bytes) {
            source.nextBytes(bytes);
        }
    }
}
