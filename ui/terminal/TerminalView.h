#pragma once

#include "ui/terminal/TerminalFont.h"
#include "ui/terminal/TerminalScreen.h"
#include "ui/terminal/TerminalSearch.h"

#include <QAbstractScrollArea>
#include <QClipboard>
#include <QDeadlineTimer>
#include <QTimer>

namespace rockyard {

/// Shows a TerminalScreen and feeds it keys. Where the bytes go is not its business.
class TerminalView : public QAbstractScrollArea {
    Q_OBJECT
public:
    TerminalView();
    TerminalScreen& terminal() { return *m_screen; }
    /// Its hits are highlighted.
    TerminalSearch& search() { return m_search; }

    /// In steps from the default font size.
    int zoom() const { return m_zoom; }
    void setZoom(int steps);
    /// As the user's action.
    void zoomBy(int steps);

    /// The first line that shows.
    qint64 topLine() const;
    /// As the user's action. Negative is back.
    void scrollBy(int rows);
    void showLine(qint64 line);

    GridSpan selection() const { return m_selection; }
    void select(GridSpan span);
    void copy(QClipboard::Mode mode);
    void paste(QClipboard::Mode mode);

    /// In the viewport.
    QRectF cellArea(GridPlace place) const;

Q_SIGNALS:
    void gridResized();
    /// By the user.
    void zoomChanged(int steps);
    /// The user starts to look back, so this is the time for TerminalScreen::replaceScrollback.
    void scrollbackWanted();
    void searchWanted();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool /*next*/) override { return false; }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitGrid(); }
    void showEvent(QShowEvent* /*event*/) override { fitGrid(); }
    void scrollContentsBy(int across, int down) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void scheduleFrame();
    void showFrame();
    void fitGrid();
    int margin() const;
    void setTopLine(qint64 line);
    void returnToPrompt();
    bool handleOwnKey(QKeyCombination keys);

    TerminalScreen* m_screen = new TerminalScreen(this);
    TerminalSearch m_search;
    int m_zoom = 0;
    TerminalFont m_font;
    GridSpan m_selection;
    QString m_composing;

    std::optional<qint64> m_topLine; ///< Empty while the view follows the output.
    qint64 m_rowsOwed = 0;           ///< Scrolled past the start of a scrollback that may yet get longer.
    QDeadlineTimer m_askAgain;
    bool m_isSettingScrollBar = false;

    QTimer* m_framePause = new QTimer(this);
    bool m_frameIsDue = false;
    bool m_awaitsEcho = false;
};

} // namespace rockyard
