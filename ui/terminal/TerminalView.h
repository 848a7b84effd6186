#pragma once

#include "ui/terminal/TerminalScreen.h"

#include <QAbstractScrollArea>

namespace rockyard {

/// Paints a TerminalScreen and feeds it keys. Where the bytes go is not its business.
class TerminalView : public QAbstractScrollArea {
    Q_OBJECT
public:
    TerminalView();
    TerminalScreen& terminal() { return *m_screen; }

Q_SIGNALS:
    void gridResized();

protected:
    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool /*next*/) override { return false; }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void followScreen();
    void paintCell(QPainter& painter, QPoint place, int topRow) const;
    /// The cell boundary nearest to a point of the viewport.
    QPoint boundaryAt(QPointF point) const;
    std::pair<QPoint, QPoint> selection() const;
    int topRow() const;
    void copy() const;
    void paste();

    TerminalScreen* m_screen = new TerminalScreen(this);
    QFont m_font;
    QSize m_cellSize;
    QPoint m_anchor;
    QPoint m_extent;
};

} // namespace rockyard
