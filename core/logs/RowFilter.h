#pragma once

#include "core/logs/LogFile.h"

namespace rockyard {

/// Numbers the rows of some steps from zero, as a view shows them.
class RowFilter {
public:
    explicit RowFilter(StepSet steps = {}) : m_steps(std::move(steps)) {}

    const StepSet& steps() const { return m_steps; }
    /// Takes in the rows that have come since the last call.
    void update(const LogFile& log);
    qint64 count() const { return m_closed + (m_openRow >= 0 ? 1 : 0); }
    /// The log's row for a place below count.
    qint64 rowAt(qint64 place) const;
    /// The place of the log's row, or of the next one that is shown.
    qint64 placeOf(qint64 row) const;

private:
    struct Range {
        qint64 firstRow;
        qint64 firstPlace;
    };
    void add(qint64 firstRow, qint64 endRow);

    StepSet m_steps;
    std::vector<Range> m_ranges;
    std::size_t m_lastRun = 0;
    qint64 m_rowsSeen = 0;
    qint64 m_closed = 0;
    qint64 m_openRow = -1;
};

} // namespace rockyard
