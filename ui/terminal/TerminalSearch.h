#pragma once

#include "ui/terminal/TerminalGrid.h"

#include <optional>

namespace rockyard {

/// The places where a text stands in a grid, in reading order, and which of them the user is at.
class TerminalSearch {
public:
    /// Forgets the hits until the next update.
    void setQuery(const QString& text, Qt::CaseSensitivity sensitivity);
    /// Reads the lines that can have changed since the last time.
    void update(const TerminalGrid& grid);

    const std::vector<GridSpan>& hits() const { return m_hits; }
    std::optional<GridSpan> current() const;
    /// From 1, or 0 if there is no current hit.
    qsizetype currentNumber() const;
    /// Goes to the last hit that starts before this place, or else to the first.
    void goToHitBefore(GridPlace place);
    /// Goes round at the ends.
    void step(bool backwards);

private:
    QString m_query;
    Qt::CaseSensitivity m_sensitivity = Qt::CaseInsensitive;
    std::vector<GridSpan> m_hits;
    std::optional<qint64> m_settledEnd; ///< Lines above it were in the scrollback when they were read.
    std::optional<GridPlace> m_current;
};

} // namespace rockyard
