#include "ui/terminal/TerminalSearch.h"

#include "ui/terminal/TerminalText.h"

#include <algorithm>

namespace rockyard {
namespace {

qsizetype countHitsBefore(const std::vector<GridSpan>& hits, GridPlace place)
{
    return std::ranges::lower_bound(hits, place, {}, &GridSpan::from) - hits.begin();
}

} // namespace

void TerminalSearch::setQuery(const QString& text, Qt::CaseSensitivity sensitivity)
{
    *this = {};
    m_query = text;
    m_sensitivity = sensitivity;
}

void TerminalSearch::update(const TerminalGrid& grid)
{
    if (m_query.isEmpty()) {
        return;
    }
    qint64 line = std::max(m_settledEnd.value_or(grid.firstLine()), grid.firstLine());
    while (grid.line(line - 1).wraps) {
        --line;
    }
    m_hits.resize(countHitsBefore(m_hits, {line, 0}));
    m_hits.erase(m_hits.begin(), m_hits.begin() + countHitsBefore(m_hits, {grid.firstLine(), 0}));
    while (line < grid.endLine()) {
        const GridParagraph paragraph(grid, line);
        for (qsizetype start = 0; (start = paragraph.text().indexOf(m_query, start, m_sensitivity)) >= 0;
             start += m_query.size()) {
            m_hits.push_back(paragraph.spanOf(start, start + m_query.size()));
        }
        line = paragraph.span().to.line + 1;
    }
    m_settledEnd = grid.topLine();
}

qsizetype TerminalSearch::currentNumber() const
{
    return m_current ? std::min<qsizetype>(countHitsBefore(m_hits, *m_current) + 1, std::ssize(m_hits)) : 0;
}

std::optional<GridSpan> TerminalSearch::current() const
{
    const qsizetype number = currentNumber();
    return number == 0 ? std::nullopt : std::optional(m_hits[number - 1]);
}

void TerminalSearch::goToHitBefore(GridPlace place)
{
    if (!m_hits.empty()) {
        m_current = m_hits[std::max<qsizetype>(countHitsBefore(m_hits, place) - 1, 0)].from;
    }
}

void TerminalSearch::step(bool backwards)
{
    if (const qsizetype count = std::ssize(m_hits); count > 0) {
        const qsizetype number = currentNumber();
        m_current = m_hits[(backwards ? std::max<qsizetype>(number, 1) + count - 2 : number) % count].from;
    }
}

} // namespace rockyard
