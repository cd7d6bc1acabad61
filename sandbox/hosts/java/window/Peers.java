// The toolkit, which gives each of AWT's windows and widgets a peer of ours in place of the system's.
package boardmark.host;

import java.awt.*;
import java.awt.datatransfer.Clipboard;
import java.awt.font.TextAttribute;
import java.awt.im.InputMethodHighlight;
import java.awt.im.spi.InputMethodDescriptor;
import java.awt.peer.*;
import java.net.URL;
import java.util.Map;
import java.util.Properties;
import sun.awt.LightweightFrame;
import sun.awt.SunToolkit;

final class Peers extends SunToolkit {
    private final KeyboardFocusManagerPeer focus = Internals.inert(KeyboardFocusManagerPeer.class);

    private static <T> T peer(Class<T> type, Component target) {
        return Internals.proxy(type, new Peer(target));
    }

    @Override public FramePeer createFrame(Frame target) { return peer(FramePeer.class, target); }
    @Override public DialogPeer createDialog(Dialog target) { return peer(DialogPeer.class, target); }
    @Override public WindowPeer createWindow(Window target) { return peer(WindowPeer.class, target); }
    @Override public PanelPeer createPanel(Panel target) { return peer(PanelPeer.class, target); }
    @Override public CanvasPeer createCanvas(Canvas target) { return peer(CanvasPeer.class, target); }
    @Override public ButtonPeer createButton(Button target) { return peer(ButtonPeer.class, target); }
    @Override public LabelPeer createLabel(Label target) { return peer(LabelPeer.class, target); }
    @Override public TextFieldPeer createTextField(TextField target) { return peer(TextFieldPeer.class, target); }
    @Override public TextAreaPeer createTextArea(TextArea target) { return peer(TextAreaPeer.class, target); }
    @Override public CheckboxPeer createCheckbox(Checkbox target) { return peer(CheckboxPeer.class, target); }
    @Override public ChoicePeer createChoice(Choice target) { return peer(ChoicePeer.class, target); }
    @Override public ListPeer createList(List target) { return peer(ListPeer.class, target); }
    @Override public ScrollbarPeer createScrollbar(Scrollbar target) { return peer(ScrollbarPeer.class, target); }
    @Override public ScrollPanePeer createScrollPane(ScrollPane target) { return peer(ScrollPanePeer.class, target); }
    @Override public MenuBarPeer createMenuBar(MenuBar target) { return Internals.inert(MenuBarPeer.class); }
    @Override public MenuPeer createMenu(Menu target) { return Internals.inert(MenuPeer.class); }
    @Override public MenuItemPeer createMenuItem(MenuItem target) { return Internals.inert(MenuItemPeer.class); }
    @Override public PopupMenuPeer createPopupMenu(PopupMenu target) { return Internals.inert(PopupMenuPeer.class); }
    @Override public KeyboardFocusManagerPeer getKeyboardFocusManagerPeer() { return focus; }

    @Override
    public CheckboxMenuItemPeer createCheckboxMenuItem(CheckboxMenuItem target) {
        return Internals.inert(CheckboxMenuItemPeer.class);
    }

    @Override
    public MouseInfoPeer getMouseInfoPeer() {
        return new MouseInfoPeer() {
            @Override public boolean isWindowUnderMouse(Window window) { return window == Pointer.window; }

            @Override
            public int fillPointWithCoords(Point point) {
                point.setLocation(Pointer.ON_SCREEN);
                return 0;
            }
        };
    }

    @Override public Image getImage(String name) { return Images.named(name); }
    @Override public Image getImage(URL address) { return Images.at(address); }
    @Override public Image createImage(String name) { return Images.named(name); }
    @Override public Image createImage(URL address) { return Images.at(address); }

    @Override
    public Image createImage(byte[] data, int from, int length) {
        return Images.decoded(java.util.Arrays.copyOfRange(data, from, from + length));
    }

    @Override public int getScreenResolution() { return 96; }
    @Override public Clipboard getSystemClipboard() { return new Clipboard("System"); }
    @Override public boolean getLockingKeyState(int key) { return false; }
    @Override public int getNumberOfButtons() { return 3; }
    @Override public boolean areExtraMouseButtonsEnabled() { return false; }
    @Override public boolean isFrameStateSupported(int state) { return true; }
    @Override public boolean isWindowOpacitySupported() { return true; }
    @Override public boolean isWindowShapingSupported() { return true; }
    @Override public boolean isWindowTranslucencySupported() { return true; }
    @Override public boolean isTranslucencyCapable(GraphicsConfiguration configuration) { return true; }
    @Override public boolean isTraySupported() { return false; }
    @Override public boolean isDesktopSupported() { return false; }
    @Override public boolean isTaskbarSupported() { return false; }
    @Override protected boolean syncNativeQueue(long timeout) { return false; }
    @Override public void sync() {}
    @Override public void beep() {}
    @Override public void grab(Window window) {}
    @Override public void ungrab(Window window) {}
    @Override public InputMethodDescriptor getInputMethodAdapterDescriptor() { return null; }
    @Override public Map<TextAttribute, ?> mapInputMethodHighlight(InputMethodHighlight highlight) { return null; }
    @Override public PrintJob getPrintJob(Frame frame, String title, Properties settings) { return null; }
    @Override public FramePeer createLightweightFrame(LightweightFrame target) { throw new HeadlessException(); }
    @Override public TrayIconPeer createTrayIcon(TrayIcon target) { throw new HeadlessException(); }
    @Override public SystemTrayPeer createSystemTray(SystemTray target) { throw new HeadlessException(); }
}
