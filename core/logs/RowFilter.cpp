#include "core/logs/RowFilter.h"

namespace rockyard {

void RowFilter::update(const LogFile& log)
{
    const qint64 closed = log.closedRowCount();
    if (m_steps.empty()) {
        add(m_rowsSeen, closed);
    } else {
        const std::size_t firstRun = m_lastRun;
        const std::vector<StepRun> runs = log.runsFrom(firstRun);
        for (std::size_t index = 0; index < runs.size() && runs[index].firstRow < closed; ++index) {
            if (m_steps.contains(static_cast<int>(runs[index].step))) {
                add(std::max<qint64>(runs[index].firstRow, m_rowsSeen),
                    index + 1 < runs.size() ? std::min<qint64>(runs[index + 1].firstRow, closed) : closed);
            }
            m_lastRun = firstRun + index;
        }
    }
    m_rowsSeen = closed;
    const bool showsOpenRow = log.rowCount() > closed && (m_steps.empty() || m_steps.contains(log.stepOfOpenRow()));
    m_openRow = showsOpenRow ? closed : -1;
}

void RowFilter::add(qint64 firstRow, qint64 endRow)
{
    if (firstRow >= endRow) {
        return;
    }
    if (m_ranges.empty() || m_ranges.back().firstRow + m_closed - m_ranges.back().firstPlace != firstRow) {
        m_ranges.push_back({firstRow, m_closed});
    }
    m_closed += endRow - firstRow;
}

qint64 RowFilter::rowAt(qint64 place) const
{
    if (place >= m_closed) {
        return m_openRow;
    }
    const Range& range = *std::prev(std::ranges::upper_bound(m_ranges, place, {}, &Range::firstPlace));
    return range.firstRow + place - range.firstPlace;
}

qint64 RowFilter::placeOf(qint64 row) const
{
    const auto next = std::ranges::upper_bound(m_ranges, row, {}, &Range::firstRow);
    if (next == m_ranges.begin()) {
        return 0;
    }
    const Range& range = *std::prev(next);
    return std::min(range.firstPlace + row - range.firstRow, next == m_ranges.end() ? m_closed : next->firstPlace);
}

} // namespace rockyard
