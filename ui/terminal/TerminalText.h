#pragma once

#include "ui/terminal/TerminalGrid.h"

#include <QRegularExpression>
#include <QUrl>

namespace rockyard {

/// Wrapped lines, joined again into what the program wrote.
class GridParagraph {
public:
    /// The one that this line is part of.
    GridParagraph(const TerminalGrid& grid, qint64 line);

    const QString& text() const { return m_text; }
    /// Its lines, from edge to edge.
    GridSpan span() const { return m_span; }
    /// The cells of a part of the text that is not empty.
    GridSpan spanOf(qsizetype start, qsizetype end) const;
    /// Paths, addresses and options count as one word.
    GridSpan wordAt(GridPlace place) const;
    /// Empty unless an http or https address stands there.
    QUrl linkAt(GridPlace place) const;

private:
    QRegularExpressionMatch matchAt(const QRegularExpression& pattern, GridPlace place) const;

    const TerminalGrid& m_grid;
    GridSpan m_span;
    QString m_text;
    std::vector<GridPlace> m_places; ///< One for each unit of the text.
};

/// With wrapped lines joined, and without blanks at the ends of the others.
QString textOfSpan(const TerminalGrid& grid, GridSpan span);

} // namespace rockyard
