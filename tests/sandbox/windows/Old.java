// An applet with AWT's widgets and the events of Java 1.0.
// <applet code="Old.class" width=300 height="200"><param name="Who" value="Ann"></applet>
import java.applet.Applet;
import java.awt.*;

public class Old extends Applet {
    TextArea said = new TextArea(3, 20);
    Choice level = new Choice();
    String drawn = "";

    public void init() {
        level.add("Easy");
        level.add("Hard");
        add(new Button("New"));
        add(level);
        add(said);
        said.setText(getParameter("who") + " " + getWidth());
        getAudioClip(getCodeBase(), "win.au").play();
    }

    public void start() { said.append(" started"); }
    public void paint(Graphics g) { g.drawString(drawn, 10, 190); }

    public boolean action(Event event, Object what) {
        said.append(" " + what);
        return true;
    }

    public boolean mouseDown(Event event, int x, int y) {
        drawn = event.target == this ? "at " + x + " " + y : drawn;
        repaint();
        return true;
    }
}
