#pragma once

#include "ui/terminal/TerminalScreen.h"

#include <QKeyEvent>

namespace rockyard {

/// Sends what an xterm would send for this key. False for a key that sends nothing, such as Shift.
bool sendKeyEvent(TerminalScreen& screen, const QKeyEvent& event);

} // namespace rockyard
