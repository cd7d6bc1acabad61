// The stand-ins that a program with a window gets, beyond and in place of a console program's.
package boardmark.host;

import java.util.List;

final class WindowRedirects {
    private WindowRedirects() {}

    static void install() {
        Redirects.METHODS.keySet().removeIf(name -> name.contains(".invoke") || name.startsWith("java/util/Timer."));
        Time.sleeper = Waits::sleep;
        Redirects.loops = Redirects.OURS + "Waits";
        Redirects.CLASSES.putAll(Redirects.table("""
                java/util/Timer Alarm
                java/util/TimerTask Alarm$Task
                """));
        Redirects.METHODS.putAll(Redirects.table("""
                java/lang/System.currentTimeMillis Waits
                java/lang/System.nanoTime Waits
                java/lang/Object.wait Waits.waitOn
                java/lang/Thread.start Waits
                java/lang/Thread.join Waits
                java/lang/Thread.isAlive Waits
                java/lang/Thread.yield Waits
                java/util/concurrent/Semaphore.acquire Waits
                java/util/concurrent/CountDownLatch.await Waits
                java/util/concurrent/BlockingQueue.take Waits
                java/util/concurrent/BlockingQueue.poll Waits
                java/util/concurrent/LinkedBlockingQueue.take Waits
                java/util/concurrent/ArrayBlockingQueue.take Waits
                java/util/concurrent/Future.get Waits
                java/util/concurrent/CompletableFuture.get Waits
                javax/swing/AbstractButton.doClick Waits
                java/util/concurrent/Executors.newSingleThreadExecutor Pool
                java/util/concurrent/Executors.newCachedThreadPool Pool
                java/util/concurrent/Executors.newFixedThreadPool Pool
                java/util/concurrent/Executors.newSingleThreadScheduledExecutor Pool
                java/util/concurrent/Executors.newScheduledThreadPool Pool
                java/awt/Graphics.drawString Writing
                java/awt/Graphics.drawChars Writing
                java/awt/Graphics.drawImage Writing
                java/awt/Graphics.fillRect Writing
                java/awt/Graphics.clearRect Writing
                java/awt/Graphics2D.drawString Writing
                java/awt/Graphics2D.drawImage Writing
                java/awt/image/BufferStrategy.show Writing
                java/awt/Image.getScaledInstance Images
                javax/imageio/ImageIO.read Images
                javax/sound/sampled/AudioSystem.getAudioInputStream Sounds
                javax/sound/sampled/AudioSystem.getClip Sounds
                javax/sound/sampled/AudioSystem.getLine Sounds
                javax/sound/sampled/AudioSystem.getSourceDataLine Sounds
                javax/sound/sampled/AudioSystem.isLineSupported Sounds
                java/applet/Applet.newAudioClip Applets
                """));
        Redirects.INHERITED.addAll(List.of("sleep", "start", "join", "isAlive", "yield", "wait", "doClick", "drawChars",
                "drawImage", "fillRect", "clearRect", "newAudioClip"));
    }
}
