// Reads a name at the console, and then runs the method of that name, which opens a window.
import java.awt.*;
import java.awt.event.*;
import java.awt.image.*;
import java.util.*;
import java.util.concurrent.*;
import javax.sound.sampled.*;
import javax.swing.*;

public class Cases {
    static int count;
    static volatile boolean clicked;
    static JFrame frame;
    static JLabel label = new JLabel("ready");
    static Scanner in = new Scanner(System.in);

    interface Step { void run() throws Exception; }

    public static void main(String[] args) throws Exception {
        Cases.class.getDeclaredMethod(in.nextLine()).invoke(null);
    }

    static void open(Component middle) {
        frame = new JFrame("Case");
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        middle.setPreferredSize(new Dimension(120, 90));
        frame.add(middle);
        frame.add(label, BorderLayout.SOUTH);
        frame.pack();
        frame.setVisible(true);
    }

    static void onGo(Step step) {
        JButton go = new JButton("Go");
        go.addActionListener(event -> unchecked(step));
        open(go);
    }

    static void unchecked(Step step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new RuntimeException(e);
        }
    }

    static void done() { label.setText("done"); }

    // Each of these says "done" after a click.

    static void swingTimer() {
        onGo(() -> {
            javax.swing.Timer timer = new javax.swing.Timer(1000, null);
            timer.addActionListener(event -> { if (++count == 4) { timer.stop(); done(); } });
            timer.start();
        });
    }

    static void utilTimer() {
        onGo(() -> new java.util.Timer().schedule(new TimerTask() {
            public void run() { if (++count == 3) { cancel(); done(); } }
        }, 1000, 1000));
    }

    static void sleepOnTheEventThread() { onGo(() -> { Thread.sleep(8000); done(); }); }

    static void threadSubclass() {
        class Worker extends Thread {
            public void run() { unchecked(() -> { sleep(4000); SwingUtilities.invokeAndWait(Cases::done); }); }
        }
        onGo(() -> { new Worker().start(); label.setText("thinking"); });
    }

    static void worker() {
        onGo(() -> new SwingWorker<String, Void>() {
            protected String doInBackground() throws Exception { Thread.sleep(4000); return "done"; }
            protected void done() { unchecked(() -> label.setText(get())); }
        }.execute());
    }

    static void executor() {
        onGo(() -> Executors.newScheduledThreadPool(1).schedule(Cases::done, 4, TimeUnit.SECONDS));
    }

    static void pollingWithSleeps() throws Exception {
        onGo(() -> clicked = true);
        while (!clicked) { Thread.sleep(10); }
        done();
    }

    static void pollingWithoutAPause() {
        onGo(() -> clicked = true);
        while (!clicked) { }
        done();
    }

    static void watchingTheClock() {
        onGo(() -> {
            for (long end = System.currentTimeMillis() + 4000; System.currentTimeMillis() < end; ) { }
            done();
        });
    }

    static void monitor() throws Exception {
        onGo(() -> { synchronized (in) { in.notifyAll(); } });
        synchronized (in) { in.wait(); in.wait(4000); }
        done();
    }

    static void queue() throws Exception {
        BlockingQueue<String> moves = new LinkedBlockingQueue<>();
        onGo(() -> moves.put("done"));
        label.setText(moves.take());
        moves.take();
    }

    static void exchanger() throws Exception {
        Exchanger<String> moves = new Exchanger<>();
        onGo(() -> moves.exchange("done"));
        label.setText(moves.exchange(""));
        moves.exchange("");
    }

    static void sound() {
        onGo(() -> {
            Clip clip = AudioSystem.getClip();
            clip.open(AudioSystem.getAudioInputStream(new java.io.File("C:\\sounds\\win.wav")));
            ((FloatControl) clip.getControl(FloatControl.Type.MASTER_GAIN)).setValue(-10);
            clip.start();
            Toolkit.getDefaultToolkit().beep();
            done();
        });
    }

    static void missingIcon() { onGo(() -> { label.setIcon(new ImageIcon("gone.png")); done(); }); }

    // Drawing: each has a red left half and the string "clicks: N", and counts clicks.

    static void draw(Graphics g) {
        g.setColor(Color.WHITE);
        g.fillRect(0, 0, 120, 90);
        g.setColor(Color.RED);
        g.fillRect(0, 0, 60, 90);
        g.setColor(Color.BLACK);
        g.drawString("clicks:", 62, 80 - count);
        g.drawString("" + count, 66 + g.getFontMetrics().stringWidth("clicks:"), 80 - count);
    }

    static <T extends Component> T counting(T board) {
        board.addMouseListener(new MouseAdapter() {
            public void mouseClicked(MouseEvent e) { count++; board.repaint(); }
        });
        return board;
    }

    static class Board extends JPanel {
        protected void paintComponent(Graphics g) { draw(g); }
    }

    static void panel() { open(counting(new Board())); }

    static void nested() {
        JPanel outer = new JPanel(null);
        JPanel board = counting(new Board());
        board.setBounds(2, 2, 118, 88);
        outer.add(board);
        open(outer);
    }

    static void animated() {
        panel();
        new javax.swing.Timer(10, event -> frame.repaint()).start();
    }

    static void repaintingItself() {
        open(counting(new JPanel() {
            public void paint(Graphics g) { draw(g); repaint(); }
        }));
    }

    static void swingApplet() {
        JApplet applet = new JApplet() {
            public void paint(Graphics g) {
                setBackground(Color.WHITE);
                g.setColor(Color.WHITE);
                ((Graphics2D) g).fill(getBounds());
                g.setColor(Color.RED);
                g.fillRect(0, 0, 60, 60);
                g.drawString("clicks: " + count, 62, 80 - 10 * count);
            }
        };
        open(counting(applet));
    }

    static void offScreen() {
        open(counting(new Canvas() {
            public void update(Graphics g) { paint(g); }

            public void paint(Graphics g) {
                Image back = createImage(120, 90);
                draw(back.getGraphics());
                g.drawImage(back, 0, 0, this);
            }
        }));
    }

    static void bufferStrategy() {
        Canvas canvas = counting(new Canvas());
        open(canvas);
        canvas.createBufferStrategy(2);
        while (true) {
            BufferStrategy buffers = canvas.getBufferStrategy();
            Graphics g = buffers.getDrawGraphics();
            draw(g);
            g.dispose();
            buffers.show();
        }
    }

    static void byGetGraphics() {
        JPanel board = new JPanel();
        board.addMouseListener(new MouseAdapter() {
            public void mousePressed(MouseEvent e) { count++; draw(board.getGraphics()); }
        });
        open(board);
    }

    static void onTheFrame() {
        frame = new JFrame() {
            public void paint(Graphics g) { g.translate(8, 31); draw(g); }
        };
        frame.addMouseListener(new MouseAdapter() {
            public void mouseClicked(MouseEvent e) { count += e.getY() - 31 == 20 ? 1 : 0; frame.repaint(); }
        });
        frame.setSize(136, 129);
        frame.setVisible(true);
    }

    // The rest

    static void dialogs() {
        onGo(() -> {
            JOptionPane.showMessageDialog(frame, "<html><b>Hello</b> there</html>");
            String name = JOptionPane.showInputDialog("Name?");
            JTextField mark = new JTextField(5);
            JOptionPane.showMessageDialog(null, new Object[] {"Mark?", mark});
            Object level = JOptionPane.showInputDialog(null, "Level?", "", 3, null, new String[] {"Easy", "Hard"}, "Easy");
            int again = JOptionPane.showOptionDialog(null, "Again?", "", 0, 3, null, new String[] {"Sure", "Never"}, null);
            JDialog own = new JDialog(frame, "Own", true);
            JButton close = new JButton("Close");
            close.addActionListener(event -> own.dispose());
            own.add(close);
            own.pack();
            own.setVisible(true);
            System.out.println(name + " " + mark.getText() + " " + level + " " + again);
        });
    }

    static void menuAndKeys() {
        JPanel board = new JPanel();
        board.addKeyListener(new KeyAdapter() {
            public void keyPressed(KeyEvent e) { label.setText("key " + (e.getKeyCode() == KeyEvent.VK_R)); }
        });
        open(board);
        board.requestFocus();
        frame.setJMenuBar(new JMenuBar());
        frame.getJMenuBar().add(new JMenu("Game")).add(new JMenuItem("New")).addActionListener(event -> done());
    }

    static void clean() throws Exception {
        System.out.println(count++ + " " + UIManager.getLookAndFeel().getID() + " " + UIManager.get("mine") + " "
                + Frame.getFrames().length + " " + new Random().nextInt() + " " + System.currentTimeMillis());
        UIManager.setLookAndFeel("javax.swing.plaf.nimbus.NimbusLookAndFeel");
        UIManager.put("mine", "left");
        new javax.swing.Timer(3000, event -> System.out.println("timer")).start();
        new Thread(() -> unchecked(() -> { Thread.sleep(6000); System.out.println("thread"); })).start();
        onGo(() -> JOptionPane.showConfirmDialog(frame, "Left open?"));
    }

    static void images() throws Exception {
        JPanel row = new JPanel(new GridLayout());
        row.add(new JLabel(new ImageIcon("C:\\Users\\me\\game\\RED.png")));
        row.add(new JLabel(new ImageIcon(Cases.class.getResource("/Red.PNG"))));
        row.add(new JLabel(new ImageIcon(javax.imageio.ImageIO.read(new java.io.File("images/red.png"))
                .getScaledInstance(30, 30, Image.SCALE_SMOOTH))));
        open(row);
    }

    static void screen() {
        System.out.println(Toolkit.getDefaultToolkit().getScreenSize().width + " " + System.getenv("DISPLAY") + " "
                + System.getenv("WAYLAND_DISPLAY"));
        onGo(() -> new Robot().createScreenCapture(new Rectangle(9, 9)));
    }

    static void neverSized() {
        frame = new JFrame();
        frame.add(label);
        frame.setVisible(true);
    }

    static void exit() { onGo(() -> { done(); System.exit(0); }); }
    static void closing() { onGo(() -> { done(); frame.dispatchEvent(new WindowEvent(frame, WindowEvent.WINDOW_CLOSING)); }); }
    static void dispose() { onGo(() -> { done(); frame.dispose(); }); }
    static void exception() { onGo(() -> label.setText("" + 6 / count++)); }
    static void missingResource() { onGo(() -> new ImageIcon(Cases.class.getResource("gone.png"))); }
    static void fileDialog() { onGo(() -> new FileDialog(frame).setVisible(true)); }
    static void hang() { onGo(() -> { while (count == 0) { } }); }
    static void deadlock() { onGo(() -> new CyclicBarrier(2).await()); }
    static void frozen() { onGo(() -> { while (!clicked) { Thread.sleep(100); } }); }
    static void crashBeforeAWindow() { SwingUtilities.invokeLater(() -> label.setText("" + 7 / count)); }
    static void endlessDialogs() { onGo(() -> { while (true) { JOptionPane.showMessageDialog(frame, "Again"); } }); }
    static void endlessWindows() { onGo(() -> { while (true) { new JFrame().setVisible(true); } }); }

    static void neverIdle() {
        onGo(() -> new Thread(() -> { for (long i = 0; i >= 0; i++) { count += i; } }).start());
    }
}
