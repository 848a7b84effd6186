#include "ui/terminal/TerminalPainter.h"

#include "ui/terminal/BoxGlyphs.h"
#include "ui/terminal/CellColors.h"

#include <algorithm>

namespace rockyard {
namespace {

constexpr QRgb searchHitColor = qRgb(255, 190, 0);

/// One row at a time: first each cell's colours, then runs of paper, then runs of text.
class RowPainter {
public:
    RowPainter(QPainter& painter, TerminalFont& font, const TerminalFrame& frame)
        : m_painter(painter), m_font(font), m_frame(frame), m_columns(frame.screen.size().columns)
    {
    }

    void paint(qint64 line)
    {
        m_line = line;
        m_cells = m_frame.screen.grid().line(line).cells;
        m_cells.resize(m_columns);
        const GridPlace cursor = m_frame.screen.cursor();
        const bool hasCursor = cursor.line == line && m_frame.screen.modes().cursorIsVisible;
        const int cursorColumn = cursor.line == line ? insertComposing(cursor.column) : 0;
        const bool isBlock = m_frame.hasFocus && m_frame.screen.modes().cursorShape == VTERM_PROP_CURSORSHAPE_BLOCK;
        resolveColors();
        markHits();
        forCellsOf(m_frame.selection, [this](CellColors& colors) {
            colors = {m_frame.palette.highlightedText().color().rgb(), m_frame.palette.highlight().color().rgb()};
        });
        if (hasCursor && isBlock) {
            forCellsOf({{line, cursorColumn}, {line, cursorColumn + 1}},
                       [](CellColors& colors) { std::swap(colors.ink, colors.paper); });
        }
        paintPaper();
        paintText();
        if (hasCursor && !isBlock) {
            paintThinCursor(cursorColumn);
        }
    }

private:
    QRect areaOf(int start, int end) const
    {
        const QSize cell = m_font.cellSize();
        return {start * cell.width(), static_cast<int>(m_line - m_frame.topLine) * cell.height(),
                (end - start) * cell.width(), cell.height()};
    }

    // Returns the column after it.
    int insertComposing(int column)
    {
        if (m_frame.composing.isEmpty()) {
            return column;
        }
        // A terminal of its own knows how wide the characters are.
        TerminalScreen scratch;
        scratch.resize({m_columns, 2});
        scratch.feed("\x1b[4m" + m_frame.composing.toUtf8());
        const std::vector<TerminalCell>& cells = scratch.grid().line(scratch.cursor().line).cells;
        const int count = static_cast<int>(cells.size());
        column = std::min(column, m_columns - count);
        std::ranges::copy(cells, m_cells.begin() + column);
        return std::min(column + count, m_columns - 1);
    }

    void resolveColors()
    {
        m_colors.resize(m_columns);
        const auto keyOf = [](const TerminalCell& cell) { return std::pair(cell.style, !isSolidGlyph(cell.code)); };
        for (int column = 0; column < m_columns; ++column) {
            const auto key = keyOf(m_cells[column]);
            m_colors[column] = column > 0 && key == keyOf(m_cells[column - 1])
                                   ? m_colors[column - 1]
                                   : colorsOfStyle(key.first, m_frame.palette, key.second);
        }
    }

    // A wide character goes with its left half.
    template <class Change>
    void forCellsOf(GridSpan span, Change change)
    {
        if (m_line < span.from.line || m_line > span.to.line) {
            return;
        }
        const auto whole = [this](int column) {
            const bool splits = column < m_columns && m_cells[column].code == TerminalCell::rightHalf;
            return std::min(column + (splits ? 1 : 0), m_columns);
        };
        const int end = m_line == span.to.line ? whole(span.to.column) : m_columns;
        for (int column = m_line == span.from.line ? whole(span.from.column) : 0; column < end; ++column) {
            change(m_colors[column]);
        }
    }

    void markHits()
    {
        const std::vector<GridSpan>& hits = m_frame.search.hits();
        const std::optional<GridSpan> current = m_frame.search.current();
        const CellColors usual{m_frame.palette.text().color().rgb(),
                               mixColors(m_frame.palette.base().color().rgb(), searchHitColor, 0.35)};
        for (auto hit = std::ranges::lower_bound(hits, GridPlace{m_line, 0}, {}, &GridSpan::to);
             hit != hits.end() && hit->from.line <= m_line; ++hit) {
            const CellColors marked = *hit == current ? CellColors{qRgb(0, 0, 0), qRgb(255, 160, 30)} : usual;
            forCellsOf(*hit, [marked](CellColors& colors) { colors = marked; });
        }
    }

    void paintPaper()
    {
        const QRgb usual = m_frame.palette.base().color().rgb();
        for (int start = 0, end = 1; start < m_columns; start = end++) {
            while (end < m_columns && m_colors[end].paper == m_colors[start].paper) {
                ++end;
            }
            if (m_colors[start].paper != usual) {
                m_painter.fillRect(areaOf(start, end), QColor(m_colors[start].paper));
            }
        }
    }

    void paintText()
    {
        for (int start = 0, end = 1; start < m_columns; start = end++) {
            while (end < m_columns && m_colors[end].ink == m_colors[start].ink &&
                   m_cells[end].style == m_cells[start].style) {
                ++end;
            }
            m_font.draw(m_painter, areaOf(start, end).topLeft(), std::span(m_cells).subspan(start, end - start),
                        QColor(m_colors[start].ink));
        }
    }

    void paintThinCursor(int column)
    {
        const QRect cell = areaOf(column, column + m_cells[column].width());
        const int stroke = qRound(m_font.pixelRatio());
        QRect hollow = cell.adjusted(stroke, stroke, -stroke, -stroke);
        if (m_frame.hasFocus) {
            const bool isBar = m_frame.screen.modes().cursorShape == VTERM_PROP_CURSORSHAPE_BAR_LEFT;
            hollow = isBar ? cell.adjusted(2 * stroke, 0, 0, 0) : cell.adjusted(0, 0, 0, -2 * stroke);
        }
        for (const QRect& part : QRegion(cell) - hollow) {
            m_painter.fillRect(part, QColor(m_colors[column].ink));
        }
    }

    QPainter& m_painter;
    TerminalFont& m_font;
    const TerminalFrame& m_frame;
    int m_columns;
    qint64 m_line = 0;
    std::vector<TerminalCell> m_cells;
    std::vector<CellColors> m_colors;
};

} // namespace

void paintTerminal(QPainter& painter, TerminalFont& font, const TerminalFrame& frame)
{
    RowPainter rows(painter, font, frame);
    for (int row = 0; row < frame.screen.size().rows; ++row) {
        rows.paint(frame.topLine + row);
    }
}

} // namespace rockyard
