#include "ui/terminal/TerminalKeys.h"

#include <map>

namespace rockyard {
namespace {

VTermKey specialKey(int key)
{
    static const std::map<int, VTermKey> keys{{Qt::Key_Return, VTERM_KEY_ENTER},
                                              {Qt::Key_Enter, VTERM_KEY_ENTER},
                                              {Qt::Key_Tab, VTERM_KEY_TAB},
                                              {Qt::Key_Backtab, VTERM_KEY_TAB},
                                              {Qt::Key_Backspace, VTERM_KEY_BACKSPACE},
                                              {Qt::Key_Escape, VTERM_KEY_ESCAPE},
                                              {Qt::Key_Up, VTERM_KEY_UP},
                                              {Qt::Key_Down, VTERM_KEY_DOWN},
                                              {Qt::Key_Left, VTERM_KEY_LEFT},
                                              {Qt::Key_Right, VTERM_KEY_RIGHT},
                                              {Qt::Key_Insert, VTERM_KEY_INS},
                                              {Qt::Key_Delete, VTERM_KEY_DEL},
                                              {Qt::Key_Home, VTERM_KEY_HOME},
                                              {Qt::Key_End, VTERM_KEY_END},
                                              {Qt::Key_PageUp, VTERM_KEY_PAGEUP},
                                              {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN}};
    if (key >= Qt::Key_F1 && key <= Qt::Key_F12) {
        return static_cast<VTermKey>(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1));
    }
    return keys.contains(key) ? keys.at(key) : VTERM_KEY_NONE;
}

} // namespace

bool sendKeyEvent(TerminalScreen& screen, const QKeyEvent& event)
{
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    int modifiers = event.modifiers().testFlag(Qt::AltModifier) ? VTERM_MOD_ALT : VTERM_MOD_NONE;
    if (const VTermKey key = specialKey(event.key()); key != VTERM_KEY_NONE) {
        // With Shift or Ctrl, libvterm sends these three in a form that shells print as noise.
        if (key != VTERM_KEY_ENTER && key != VTERM_KEY_BACKSPACE && key != VTERM_KEY_ESCAPE) {
            modifiers |=
                (control ? VTERM_MOD_CTRL : 0) | (event.modifiers().testFlag(Qt::ShiftModifier) ? VTERM_MOD_SHIFT : 0);
        }
        screen.sendKey(key, static_cast<VTermModifier>(modifiers));
        return true;
    }
    QString text = event.text();
    if (control && (event.key() == Qt::Key_Space || (event.key() >= Qt::Key_At && event.key() <= Qt::Key_Underscore))) {
        text = QChar(event.key() & 0x1f);
    }
    if (!text.isEmpty()) {
        screen.sendText(text, static_cast<VTermModifier>(modifiers));
    }
    return !text.isEmpty();
}

} // namespace rockyard
