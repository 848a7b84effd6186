#include "ui/terminal/TerminalGrid.h"

#include <algorithm>
#include <array>

namespace rockyard {
namespace {

// Half of a wide character can't stay.
void cutCellsAt(std::vector<TerminalCell>& cells, int column)
{
    if (column > 0 && column < std::ssize(cells) && cells[column].code == TerminalCell::rightHalf) {
        cells[column - 1] = cells[column] = {.style = cells[column].style};
    }
}

void extendCells(std::vector<TerminalCell>& cells, int count)
{
    if (std::ssize(cells) < count) {
        cells.resize(count);
    }
}

void cropCells(std::vector<TerminalCell>& cells, int count)
{
    if (std::ssize(cells) > count) {
        cutCellsAt(cells, count);
        cells.resize(count);
    }
}

// Joins the wrapped lines from `next` on, and breaks them again onto the end of `output`. Lines count from 0 here.
template <std::size_t Count>
void rewrapParagraph(std::deque<TerminalLine>& input, qint64& next, int columns, std::deque<TerminalLine>& output,
                     const std::array<GridPlace, Count>& oldPlaces, std::array<GridPlace, Count>& newPlaces)
{
    std::array<int, Count> offsets{};
    offsets.fill(-1);
    std::vector<TerminalCell> cells;
    for (bool goesOn = true; goesOn && next < std::ssize(input); ++next) {
        TerminalLine& line = input[next];
        goesOn = line.wraps;
        while (goesOn && !line.cells.empty() && line.cells.back().code == 0) {
            line.cells.pop_back();
        }
        for (std::size_t index = 0; index < Count; ++index) {
            if (oldPlaces[index].line == next) {
                offsets[index] = static_cast<int>(cells.size()) + oldPlaces[index].column;
            }
        }
        if (cells.empty()) {
            cells = std::move(line.cells);
        } else {
            cells.insert(cells.end(), line.cells.begin(), line.cells.end());
        }
    }
    while (std::ssize(cells) > columns && cells.back().isBlank()) {
        cells.pop_back();
    }
    extendCells(cells, std::ranges::max(offsets) + 1);

    const int count = static_cast<int>(cells.size());
    for (int start = 0, end = -1; end < count; start = end) {
        end = std::min(start + columns, count);
        end -= end < count && cells[end].code == TerminalCell::rightHalf ? 1 : 0;
        for (std::size_t index = 0; index < Count; ++index) {
            if (offsets[index] >= start && offsets[index] < end) {
                newPlaces[index] = {std::ssize(output), offsets[index] - start};
            }
        }
        if (count <= columns) {
            output.push_back({std::move(cells)});
            return;
        }
        output.push_back({{cells.begin() + start, cells.begin() + end}, end < count});
    }
}

} // namespace

TerminalGrid::TerminalGrid(int mostScrollbackRows) : m_mostScrollbackRows(mostScrollbackRows), m_lines(m_size.rows) {}

const TerminalLine& TerminalGrid::line(qint64 number) const
{
    static const TerminalLine none;
    return number >= m_firstLine && number < endLine() ? m_lines[number - m_firstLine] : none;
}

int TerminalGrid::usedRows() const
{
    int rows = m_size.rows;
    while (rows > 0 && std::ranges::all_of(line(topLine() + rows - 1).cells, &TerminalCell::isBlank)) {
        --rows;
    }
    return rows;
}

void TerminalGrid::put(QPoint point, const TerminalCell& cell)
{
    const int end = point.x() + cell.width();
    if (point.y() < 0 || point.y() >= m_size.rows || point.x() < 0 || end > m_size.columns) {
        return;
    }
    TerminalLine& target = screenRow(point.y());
    target.wraps = target.wraps && end < m_size.columns;
    if (point.x() == std::ssize(target.cells) && !cell.isWide) {
        target.cells.push_back(cell);
        return;
    }
    extendCells(target.cells, end);
    cutCellsAt(target.cells, point.x());
    cutCellsAt(target.cells, end);
    target.cells[point.x()] = cell;
    if (cell.isWide) {
        target.cells[end - 1] = {.code = TerminalCell::rightHalf, .style = cell.style};
    }
}

void TerminalGrid::addMark(QPoint point, char32_t mark)
{
    if (screenArea().contains(point)) {
        TerminalLine& target = screenRow(point.y());
        const int column = point.x() - (target.at(point.x()).code == TerminalCell::rightHalf ? 1 : 0);
        if (target.at(column).code != 0) {
            target.cells[column].addMark(mark);
        }
    }
}

void TerminalGrid::markWrapped(int row)
{
    if (row >= 0 && row < m_size.rows) {
        screenRow(row).wraps = true;
    }
}

void TerminalGrid::erase(QRect area, CellStyle style)
{
    area = area.isValid() ? area & screenArea() : QRect();
    const int end = area.right() + 1;
    for (int row = area.top(); row <= area.bottom(); ++row) {
        TerminalLine& target = screenRow(row);
        target.wraps = target.wraps && end < m_size.columns;
        if (style.paper == 0 && end >= std::ssize(target.cells)) {
            cropCells(target.cells, area.left());
            continue;
        }
        extendCells(target.cells, end);
        cutCellsAt(target.cells, area.left());
        cutCellsAt(target.cells, end);
        std::fill_n(target.cells.begin() + area.left(), area.width(), TerminalCell{.style = {.paper = style.paper}});
    }
}

void TerminalGrid::scroll(QRect area, int up, int left, CellStyle style)
{
    if (!area.isValid() || !screenArea().contains(area)) {
        return;
    }
    up = std::clamp(up, -area.height(), area.height());
    if (left == 0 && area.width() == m_size.columns) {
        scrollLines(area.top(), area.bottom() + 1, up);
    } else {
        moveCells(area, up, left);
    }
    erase({area.left(), up > 0 ? area.bottom() + 1 - up : area.top(), area.width(), std::abs(up)}, style);
    erase({left > 0 ? area.right() + 1 - left : area.left(), area.top(), std::abs(left), area.height()}, style);
}

// The lines that come in are used ones, which spares a flood the allocations.
void TerminalGrid::scrollLines(int top, int bottom, int up)
{
    if (top > 0 || up < 0 || m_mostScrollbackRows == 0) {
        const auto screen = m_lines.end() - m_size.rows;
        std::rotate(screen + top, screen + (up > 0 ? top : bottom) + up, screen + bottom);
        return;
    }
    for (; up > 0; --up) {
        TerminalLine spare;
        for (; scrollbackRows() >= m_mostScrollbackRows; ++m_firstLine) {
            spare = std::move(m_lines.front());
            m_lines.pop_front();
        }
        m_lines.insert(m_lines.end() - (m_size.rows - bottom), std::move(spare));
    }
}

void TerminalGrid::moveCells(QRect area, int up, int left)
{
    const QRect source = area & area.translated(left, up);
    for (int step = 0; step < source.height(); ++step) {
        const int row = up >= 0 ? source.top() + step : source.bottom() - step;
        std::vector<TerminalCell> moved = screenRow(row).cells;
        extendCells(moved, source.right() + 1);
        cutCellsAt(moved, source.left());
        cutCellsAt(moved, source.right() + 1);
        std::vector<TerminalCell>& target = screenRow(row - up).cells;
        const int start = source.left() - left;
        extendCells(target, start + source.width());
        cutCellsAt(target, start);
        cutCellsAt(target, start + source.width());
        std::copy_n(moved.begin() + source.left(), source.width(), target.begin() + start);
    }
}

void TerminalGrid::crop(TerminalSize size)
{
    m_lines.resize(scrollbackRows() + size.rows);
    m_size = size;
    for (TerminalLine& each : m_lines) {
        cropCells(each.cells, size.columns);
    }
}

void TerminalGrid::reflow(TerminalSize size, GridPlace& cursor, GridPlace& bookmark)
{
    const qint64 oldTop = topLine();
    const int used = std::clamp(static_cast<int>(cursor.line - oldTop) + 1, usedRows(), m_size.rows);
    const std::array<GridPlace, 3> oldPlaces{
        {{cursor.line - m_firstLine, cursor.column}, {bookmark.line - m_firstLine, 0}, {scrollbackRows(), 0}}};
    std::array<GridPlace, 3> newPlaces{};
    m_lines.resize(scrollbackRows() + used);
    std::deque<TerminalLine> lines;
    for (qint64 next = 0; next < std::ssize(m_lines);) {
        rewrapParagraph(m_lines, next, size.columns, lines, oldPlaces, newPlaces);
    }

    // A full screen draws lines back from the scrollback. One that was cleared stays so.
    const auto& [newCursor, newBookmark, newTop] = newPlaces;
    const qint64 top =
        std::min(newCursor.line, std::max<qint64>(std::ssize(lines) - size.rows, used < m_size.rows ? newTop.line : 0));
    lines.resize(top + size.rows);
    m_lines = std::move(lines);
    m_size = size;
    m_firstLine = oldTop - top;
    cursor = {m_firstLine + newCursor.line, newCursor.column};
    bookmark = {m_firstLine + newBookmark.line, 0};
}

void TerminalGrid::setScrollback(std::deque<TerminalLine> lines)
{
    m_firstLine = topLine() - std::ssize(lines);
    std::move(m_lines.end() - m_size.rows, m_lines.end(), std::back_inserter(lines));
    m_lines = std::move(lines);
}

std::deque<TerminalLine> TerminalGrid::takeLinesBefore(qint64 number) &&
{
    m_lines.resize(number - m_firstLine);
    return std::move(m_lines);
}

} // namespace rockyard
