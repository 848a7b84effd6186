#pragma once

#include "core/base/Task.h"
#include "core/logs/LogText.h"
#include "core/logs/RowFilter.h"

#include <QAbstractScrollArea>
#include <QRegularExpression>
#include <QTextLayout>

namespace rockyard {

/// Shows a log of any size, by reading and painting only the rows that are on the screen.
class LogView : public QAbstractScrollArea {
    Q_OBJECT
public:
    LogView();

    /// See readLogText for `dropBrightRed`.
    void setLog(std::shared_ptr<const LogFile> log, bool dropBrightRed);
    const std::shared_ptr<const LogFile>& log() const { return m_log; }
    void setSteps(const StepSet& steps);
    const StepSet& steps() const { return m_filter.steps(); }
    void takeInNewRows();

    void setFollowing(bool following);
    void setHighlight(const QRegularExpression& pattern);
    void setProblemPatterns(const QRegularExpression& error, const QRegularExpression& warning);
    /// Marks the log's row, brings it into view, and stops following.
    void showRow(qint64 row);
    /// The marked row if it is on the screen, or else the one just outside it from which a search starts.
    qint64 searchOrigin(bool backwards) const;
    /// The text of the rows that were painted last.
    const QStringList& shownRows() const { return m_shownRows; }

Q_SIGNALS:
    void followingChanged(bool following);
    void failed(const rockyard::Error& error);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct ShownRow {
        LogText line;
        bool isChatter = false;
    };
    ShownRow rowText(qint64 row) const;
    QList<QTextLayout::FormatRange> formatsOf(qint64 row, const ShownRow& shown) const;
    void layOut(QTextLayout& layout, const QString& text, QList<QTextLayout::FormatRange> formats) const;
    void paintRow(QPainter& painter, qint64 row, int top);
    TextPlace placeAt(QPoint point) const;
    void moveCursor(qint64 place, bool extend);
    void selectAll();
    void copy();
    void fitScrollBars();
    int rowHeight() const;
    int rowsOnScreen() const;
    int columnsOnScreen() const;

    std::shared_ptr<const LogFile> m_log;
    RowFilter m_filter;
    bool m_dropBrightRed = false;
    bool m_following = true;
    qsizetype m_longestRow = 0;
    std::optional<TextPlace> m_cursor;
    TextPlace m_anchor;
    std::optional<QRegularExpression> m_highlight;
    QRegularExpression m_error{"(*FAIL)"};
    QRegularExpression m_warning{"(*FAIL)"};
    QStringList m_shownRows;
    Task m_copying;
};

} // namespace rockyard
