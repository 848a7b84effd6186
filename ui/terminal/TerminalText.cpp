#include "ui/terminal/TerminalText.h"

#include <algorithm>

namespace rockyard {
namespace {

// A line that wraps has a gap at its end only where a wide character didn't fit.
int textColumnsOf(const TerminalLine& line)
{
    int columns = static_cast<int>(line.cells.size());
    while (columns > 0 && (line.wraps ? line.cells[columns - 1].code == 0 : line.cells[columns - 1].isBlank())) {
        --columns;
    }
    return columns;
}

} // namespace

GridParagraph::GridParagraph(const TerminalGrid& grid, qint64 line) : m_grid(grid)
{
    while (grid.line(line - 1).wraps) {
        --line;
    }
    m_span.from = {line, 0};
    m_text.reserve(grid.size().columns);
    m_places.reserve(grid.size().columns);
    for (bool goesOn = true; goesOn; ++line) {
        const TerminalLine& part = grid.line(line);
        for (int column = 0, end = textColumnsOf(part); column < end; ++column) {
            part.cells[column].appendTo(m_text);
            while (std::ssize(m_places) < m_text.size()) {
                m_places.push_back({line, column});
            }
        }
        m_span.to = {line, grid.size().columns};
        goesOn = part.wraps;
    }
}

GridSpan GridParagraph::spanOf(qsizetype start, qsizetype end) const
{
    const GridPlace last = m_places[end - 1];
    return {m_places[start], {last.line, last.column + m_grid.line(last.line).at(last.column).width()}};
}

QRegularExpressionMatch GridParagraph::matchAt(const QRegularExpression& pattern, GridPlace place) const
{
    for (const QRegularExpressionMatch& match : pattern.globalMatch(m_text)) {
        if (const GridSpan found = spanOf(match.capturedStart(), match.capturedEnd()); place < found.to) {
            return found.from <= place ? match : QRegularExpressionMatch();
        }
    }
    return {};
}

GridSpan GridParagraph::wordAt(GridPlace place) const
{
    static const QRegularExpression word(R"((?:[\w\p{M}/~@%+=&#-]|[.:?]++(?=[\w/~]))++|\s+|\X)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = matchAt(word, place);
    return match.hasMatch() ? spanOf(match.capturedStart(), match.capturedEnd()) : GridSpan{place, place};
}

QUrl GridParagraph::linkAt(GridPlace place) const
{
    static const QRegularExpression link(R"(https?://[^\s<>"'`]*[^\s<>"'`.,;:!?)\]}])");
    return {matchAt(link, place).captured()};
}

QString textOfSpan(const TerminalGrid& grid, GridSpan span)
{
    QString text;
    const qint64 last = std::min(span.to.line, grid.endLine() - 1);
    for (qint64 number = std::max(span.from.line, grid.firstLine()); number <= last; ++number) {
        const TerminalLine& line = grid.line(number);
        const int end = std::min(textColumnsOf(line), number == span.to.line ? span.to.column : grid.size().columns);
        for (int column = number == span.from.line ? span.from.column : 0; column < end; ++column) {
            line.cells[column].appendTo(text);
        }
        if (number < last && !line.wraps) {
            text += '\n';
        }
    }
    return text;
}

} // namespace rockyard
