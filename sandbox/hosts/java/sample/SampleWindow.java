// A typical first program with a window. The JVM records the classes that it loads, to start faster.
import java.awt.*;
import javax.swing.*;

public class SampleWindow extends JPanel {
    @Override
    protected void paintComponent(Graphics g) {
        super.paintComponent(g);
        ((Graphics2D) g).setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        ((Graphics2D) g).setStroke(new BasicStroke(3));
        g.drawLine(0, 0, 9, 9);
        g.fillOval(0, 0, 9, 9);
        g.drawString("Sample", 9, 19);
    }

    public static void main(String[] args) {
        SwingUtilities.invokeLater(() -> {
            JFrame frame = new JFrame("Sample");
            JButton button = new JButton("Go");
            button.setFont(new Font("Arial", Font.BOLD, 40));
            button.addActionListener(event -> {
                JOptionPane.showMessageDialog(frame, "Gone");
                JOptionPane.showInputDialog("Name?");
            });
            frame.setLayout(new GridLayout(2, 2));
            frame.setJMenuBar(new JMenuBar());
            frame.getJMenuBar().add(new JMenu("Game")).add(new JMenuItem("New"));
            frame.add(button);
            frame.add(new JLabel("<html>Sample</html>"));
            frame.add(new JScrollPane(new JTextArea("Sample")));
            frame.add(new SampleWindow());
            frame.setSize(200, 200);
            frame.setLocationRelativeTo(null);
            frame.setVisible(true);
        });
    }
}
