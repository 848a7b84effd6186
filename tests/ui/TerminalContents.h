#pragma once

#include "ui/terminal/TerminalScreen.h"
#include "ui/terminal/TerminalText.h"

namespace rockyard {

/// The scrollback and the screen, with wrapped lines joined.
inline QString allText(const TerminalScreen& screen)
{
    const TerminalGrid& grid = screen.grid();
    return textOfSpan(grid, {{grid.firstLine(), 0}, {grid.endLine() - 1, grid.size().columns}});
}

} // namespace rockyard
