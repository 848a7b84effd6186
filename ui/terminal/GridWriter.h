#pragma once

#include "ui/terminal/TerminalGrid.h"

#include <vterm.h>

namespace rockyard {

/// What a program has asked for, as far as it concerns the view.
struct TerminalModes {
    bool cursorIsVisible = true;
    int cursorShape = VTERM_PROP_CURSORSHAPE_BLOCK;
    bool wantsMouse = false;
};

/// Carries out on a grid what libvterm's state layer decides. Its own screen layer copies every cell on each scroll,
/// and doesn't know which lines were wrapped.
class GridWriter {
public:
    GridWriter(VTermState* state, TerminalGrid& grid);
    ~GridWriter() = default;
    Q_DISABLE_COPY_MOVE(GridWriter)

    TerminalGrid& grid() const { return *m_grid; }
    void setGrid(TerminalGrid& grid) { m_grid = &grid; }
    const TerminalModes& modes() const { return m_modes; }
    /// True while the cursor rests on the character that filled a line.
    bool wrapIsPending() const { return m_isInText && m_textEnd >= m_grid->size().columns; }

private:
    void putGlyph(const VTermGlyphInfo& glyph, VTermPos position);
    void setAttribute(VTermAttr attribute, const VTermValue& value);
    void setProperty(VTermProp property, const VTermValue& value);

    VTermStateCallbacks m_callbacks{};
    TerminalGrid* m_grid;
    TerminalModes m_modes;
    CellStyle m_style;
    bool m_isInText = false; ///< Nothing but text has moved the cursor since the last character.
    VTermPos m_lastGlyph{};
    int m_textEnd = 0;
};

} // namespace rockyard
