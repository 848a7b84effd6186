#pragma once

#include "ui/terminal/TerminalScreen.h"

#include <QKeyEvent>

namespace rockyard {

/// These lead to the window's pages and tabs.
bool belongsToWindow(QKeyCombination keys);
VTermModifier terminalModifiers(Qt::KeyboardModifiers held);
/// Sends what an xterm would send for this key. False for a key that sends nothing, such as Shift.
bool sendKeyEvent(TerminalScreen& screen, const QKeyEvent& event);

} // namespace rockyard
