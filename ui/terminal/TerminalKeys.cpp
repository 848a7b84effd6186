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

bool belongsToWindow(QKeyCombination keys)
{
    const Qt::Key key = keys.key();
    if (keys.keyboardModifiers() == Qt::ControlModifier) {
        return (key >= Qt::Key_1 && key <= Qt::Key_9) || key == Qt::Key_PageUp || key == Qt::Key_PageDown ||
               key == Qt::Key_Tab;
    }
    return keys.keyboardModifiers() == (Qt::ControlModifier | Qt::ShiftModifier) &&
           (key == Qt::Key_T || key == Qt::Key_W || key == Qt::Key_M || key == Qt::Key_K || key == Qt::Key_Tab ||
            key == Qt::Key_Backtab);
}

VTermModifier terminalModifiers(Qt::KeyboardModifiers held)
{
    return static_cast<VTermModifier>((held.testFlag(Qt::ShiftModifier) ? VTERM_MOD_SHIFT : 0) |
                                      (held.testFlag(Qt::AltModifier) ? VTERM_MOD_ALT : 0) |
                                      (held.testFlag(Qt::ControlModifier) ? VTERM_MOD_CTRL : 0));
}

bool sendKeyEvent(TerminalScreen& screen, const QKeyEvent& event)
{
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    const VTermModifier altOnly = terminalModifiers(event.modifiers() & Qt::AltModifier);
    const VTermKey key = specialKey(event.key());
    QString text = event.text();
    if (control && key == VTERM_KEY_BACKSPACE) {
        text = '\b';
    } else if (key != VTERM_KEY_NONE) {
        // With Shift or Ctrl, libvterm sends these three in a form that shells print as noise.
        const bool isPlain = key == VTERM_KEY_ENTER || key == VTERM_KEY_BACKSPACE || key == VTERM_KEY_ESCAPE;
        screen.sendKey(key, isPlain ? altOnly : terminalModifiers(event.modifiers()));
        return true;
    } else if (control &&
               (event.key() == Qt::Key_Space || (event.key() >= Qt::Key_At && event.key() <= Qt::Key_Underscore))) {
        text = QChar(event.key() & 0x1f);
    }
    if (!text.isEmpty()) {
        screen.sendText(text, altOnly);
    }
    return !text.isEmpty();
}

} // namespace rockyard
