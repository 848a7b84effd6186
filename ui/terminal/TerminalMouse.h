#pragma once

#include "ui/terminal/TerminalView.h"

#include <QMouseEvent>

namespace rockyard {

/// What the mouse does in a view, which owns it: select and scroll, or talk to a program that has asked for it.
/// Shift keeps it from the program.
class TerminalMouse : public QObject {
public:
    explicit TerminalMouse(TerminalView& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Unit { Cell, Word, Line };

    bool goesToProgram(Qt::KeyboardModifiers modifiers) const;
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    void report(const QSinglePointEvent& event, int button, bool pressed);
    void extendSelection();
    int rowsOutside() const;
    /// In cells from the corner of the first that shows.
    QPointF inCells(QPointF point) const;
    QPoint cellAt(QPointF point) const;
    GridSpan unitAt(QPointF point) const;
    QUrl linkAt(const QMouseEvent& event) const;

    TerminalView& m_view;
    Qt::MouseButtons m_reportedButtons;
    bool m_isSelecting = false;
    Unit m_unit = Unit::Cell;
    GridSpan m_anchor;
    QPointF m_pointer;
    QDeadlineTimer m_tripleClick;
    QTimer* m_autoScroll = new QTimer(this);
    int m_wheelAngle = 0; ///< Touchpads turn by less than a step.
};

} // namespace rockyard
