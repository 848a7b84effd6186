#pragma once

#include "core/remote/Command.h"
#include "ui/terminal/TerminalCell.h"

#include <QRect>

#include <deque>

namespace rockyard {

/// A screen's lines, and those that have scrolled off it. Points and rectangles count cells from the screen's corner,
/// and what lies outside the screen is ignored.
class TerminalGrid {
public:
    explicit TerminalGrid(int mostScrollbackRows);

    TerminalSize size() const { return m_size; }
    int scrollbackRows() const { return static_cast<int>(m_lines.size()) - m_size.rows; }
    qint64 firstLine() const { return m_firstLine; }
    /// The first line of the screen.
    qint64 topLine() const { return m_firstLine + scrollbackRows(); }
    qint64 endLine() const { return topLine() + m_size.rows; }
    /// Empty if there is none by that number.
    const TerminalLine& line(qint64 number) const;
    /// Down to the last row with text.
    int usedRows() const;

    void put(QPoint point, const TerminalCell& cell);
    void addMark(QPoint point, char32_t mark);
    void markWrapped(int row);
    void erase(QRect area, CellStyle style);
    /// Moves the content up or to the left, and for negative distances down or to the right.
    void scroll(QRect area, int up, int left, CellStyle style);

    /// Cuts off what no longer fits, for programs that draw everything anew.
    void crop(TerminalSize size);
    /// Wraps all text anew. The cursor and the bookmark move with their cells.
    void reflow(TerminalSize size, GridPlace& cursor, GridPlace& bookmark);
    /// The screen's lines keep their numbers.
    void setScrollback(std::deque<TerminalLine> lines);
    /// Gives up the lines above that one.
    std::deque<TerminalLine> takeLinesBefore(qint64 number) &&;

private:
    QRect screenArea() const { return {0, 0, m_size.columns, m_size.rows}; }
    TerminalLine& screenRow(int row) { return m_lines[scrollbackRows() + row]; }
    void scrollLines(int top, int bottom, int up);
    void moveCells(QRect area, int up, int left);

    int m_mostScrollbackRows;
    TerminalSize m_size;
    qint64 m_firstLine = 0;
    std::deque<TerminalLine> m_lines;
};

} // namespace rockyard
