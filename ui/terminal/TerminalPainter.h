#pragma once

#include "ui/terminal/TerminalFont.h"
#include "ui/terminal/TerminalScreen.h"
#include "ui/terminal/TerminalSearch.h"

#include <QPalette>

namespace rockyard {

/// All that one picture of a terminal shows.
struct TerminalFrame {
    const TerminalScreen& screen;
    const TerminalSearch& search;
    const QPalette& palette;
    qint64 topLine = 0;
    GridSpan selection;
    QString composing; ///< What an input method has not yet committed.
    bool hasFocus = false;
};

/// The painter counts device pixels from the corner of the first cell, and the default paper is already there.
void paintTerminal(QPainter& painter, TerminalFont& font, const TerminalFrame& frame);

} // namespace rockyard
