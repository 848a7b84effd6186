#include "ui/terminal/TerminalView.h"

#include "ui/terminal/TerminalKeys.h"
#include "ui/terminal/TerminalMouse.h"
#include "ui/terminal/TerminalPainter.h"
#include "ui/terminal/TerminalText.h"

#include <QApplication>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rockyard {

TerminalView::TerminalView() : m_font(0, devicePixelRatio())
{
    setObjectName("terminal");
    setAccessibleName(tr("Terminal"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_InputMethodEnabled);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    new TerminalMouse(*this);

    m_framePause->setSingleShot(true);
    m_framePause->setInterval(33);
    connect(m_framePause, &QTimer::timeout, this, [this] {
        if (m_frameIsDue) {
            scheduleFrame();
        }
    });
    connect(m_screen, &TerminalScreen::changed, this, &TerminalView::scheduleFrame);
    connect(m_screen, &TerminalScreen::renumbered, this, [this] {
        m_selection = {};
        m_topLine.reset();
    });
    connect(m_screen, &TerminalScreen::scrollbackReplaced, this,
            [this] { setTopLine(m_topLine.value_or(topLine()) - std::exchange(m_rowsOwed, 0)); });
    showFrame();
}

// The first change after a pause shows at once, and so does the echo of a key. A flood gets 30 frames a second.
void TerminalView::scheduleFrame()
{
    m_frameIsDue = m_framePause->isActive() && !m_awaitsEcho;
    if (!m_frameIsDue) {
        m_awaitsEcho = false;
        m_framePause->start();
        showFrame();
    }
}

void TerminalView::showFrame()
{
    const QScopedValueRollback setting(m_isSettingScrollBar, true);
    const TerminalGrid& grid = m_screen->grid();
    if (topLine() == grid.topLine()) {
        m_topLine.reset();
    }
    QScrollBar* bar = verticalScrollBar();
    bar->setRange(0, grid.scrollbackRows());
    bar->setPageStep(grid.size().rows);
    bar->setValue(static_cast<int>(topLine() - grid.firstLine()));
    // The bar always has its room, or the first line to scroll off would change the width.
    if (const bool isIdle = bar->maximum() == 0; isIdle == bar->styleSheet().isEmpty()) {
        bar->setStyleSheet(isIdle ? "QScrollBar::handle { background: transparent; }" : "");
    }
    viewport()->update();
    if (hasFocus()) {
        QGuiApplication::inputMethod()->update(Qt::ImCursorRectangle);
    }
}

void TerminalView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_font.pixelRatio() != devicePixelRatio()) {
        // The window has moved to another monitor.
        QTimer::singleShot(0, this, [this] { setZoom(m_zoom); });
    }
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), palette().base());
    painter.scale(1 / m_font.pixelRatio(), 1 / m_font.pixelRatio());
    painter.translate(margin(), margin());
    paintTerminal(painter, m_font, {*m_screen, m_search, palette(), topLine(), m_selection, m_composing, hasFocus()});
}

// In device pixels, like the font's cells.
int TerminalView::margin() const
{
    return qRound(8 * m_font.pixelRatio());
}

QRectF TerminalView::cellArea(GridPlace place) const
{
    const QSizeF cell = m_font.cellSize();
    const QPointF corner(margin() + place.column * cell.width(),
                         margin() + static_cast<qreal>(place.line - topLine()) * cell.height());
    return {corner / m_font.pixelRatio(), cell / m_font.pixelRatio()};
}

void TerminalView::fitGrid()
{
    const QSize room = viewport()->size() * m_font.pixelRatio() - QSize(2, 2) * margin();
    const TerminalSize size{std::max(room.width() / m_font.cellSize().width(), 10),
                            std::max(room.height() / m_font.cellSize().height(), 2)};
    if (size != m_screen->size()) {
        const bool follows = !m_topLine;
        const qint64 top = m_screen->resize(size, topLine());
        setTopLine(follows ? topLine() : top);
        Q_EMIT gridResized();
    }
}

void TerminalView::setZoom(int steps)
{
    m_zoom = std::clamp(steps, leastTerminalZoom, mostTerminalZoom);
    m_font = TerminalFont(m_zoom, devicePixelRatio());
    if (isVisible()) {
        fitGrid();
    }
    viewport()->update();
}

void TerminalView::zoomBy(int steps)
{
    if (const int wanted = std::clamp(m_zoom + steps, leastTerminalZoom, mostTerminalZoom); wanted != m_zoom) {
        setZoom(wanted);
        Q_EMIT zoomChanged(m_zoom);
    }
}

qint64 TerminalView::topLine() const
{
    const TerminalGrid& grid = m_screen->grid();
    return std::clamp(m_topLine.value_or(grid.topLine()), grid.firstLine(), grid.topLine());
}

void TerminalView::setTopLine(qint64 line)
{
    m_topLine = std::max(line, m_screen->grid().firstLine());
    showFrame();
}

void TerminalView::scrollBy(int rows)
{
    const bool startsLookingBack = rows < 0 && !m_topLine && (m_rowsOwed == 0 || m_askAgain.hasExpired());
    const qint64 wanted = topLine() + rows;
    setTopLine(wanted);
    m_rowsOwed = rows < 0 ? (startsLookingBack ? 0 : m_rowsOwed) + topLine() - wanted : 0;
    if (startsLookingBack) {
        m_askAgain.setRemainingTime(std::chrono::seconds(2));
        Q_EMIT scrollbackWanted();
    }
}

void TerminalView::scrollContentsBy(int /*across*/, int /*down*/)
{
    if (!m_isSettingScrollBar) {
        // The bar can be a frame behind the output.
        const QScrollBar* bar = verticalScrollBar();
        const TerminalGrid& grid = m_screen->grid();
        const qint64 line = bar->value() == bar->maximum() ? grid.topLine() : grid.firstLine() + bar->value();
        scrollBy(static_cast<int>(line - topLine()));
    }
}

// The scroll area watches its bars. One with nothing to scroll has no signal for the attempt.
bool TerminalView::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress && watched == verticalScrollBar() &&
        verticalScrollBar()->maximum() == 0) {
        scrollBy(-1);
    }
    return QAbstractScrollArea::eventFilter(watched, event);
}

void TerminalView::showLine(qint64 line)
{
    const int rows = m_screen->size().rows;
    m_rowsOwed = 0;
    setTopLine(line >= topLine() && line < topLine() + rows ? topLine() : line - rows / 2);
}

void TerminalView::returnToPrompt()
{
    m_awaitsEcho = true;
    m_rowsOwed = 0;
    if (m_topLine || !m_selection.isEmpty()) {
        m_selection = {};
        setTopLine(m_screen->grid().topLine());
    }
}

bool TerminalView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        event->setAccepted(!belongsToWindow(static_cast<QKeyEvent*>(event)->keyCombination()));
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        m_screen->sendFocus(event->type() == QEvent::FocusIn);
        viewport()->update();
    }
    return QAbstractScrollArea::event(event);
}

void TerminalView::keyPressEvent(QKeyEvent* event)
{
    const QKeyCombination keys = event->keyCombination();
    if (belongsToWindow(keys)) {
        event->ignore();
    } else if (!handleOwnKey(keys) && sendKeyEvent(*m_screen, *event)) {
        returnToPrompt();
    }
}

bool TerminalView::handleOwnKey(QKeyCombination keys)
{
    const Qt::Key key = keys.key();
    const Qt::KeyboardModifiers held = keys.keyboardModifiers() & ~Qt::KeypadModifier;
    const bool control = held == Qt::ControlModifier;
    const bool shift = held == Qt::ShiftModifier;
    const bool both = held == (Qt::ControlModifier | Qt::ShiftModifier);
    if ((both && key == Qt::Key_C) || (control && key == Qt::Key_Insert)) {
        copy(QClipboard::Clipboard);
    } else if ((both && key == Qt::Key_V) || (shift && key == Qt::Key_Insert)) {
        paste(QClipboard::Clipboard);
    } else if (both && key == Qt::Key_F) {
        Q_EMIT searchWanted();
    } else if (shift && (key == Qt::Key_PageUp || key == Qt::Key_PageDown)) {
        scrollBy((key == Qt::Key_PageUp ? -1 : 1) * (m_screen->size().rows - 1));
    } else if ((control || both) && (key == Qt::Key_Plus || key == Qt::Key_Equal)) {
        zoomBy(1);
    } else if (control && (key == Qt::Key_Minus || key == Qt::Key_0)) {
        zoomBy(key == Qt::Key_0 ? -m_zoom : -1);
    } else {
        return false;
    }
    return true;
}

void TerminalView::inputMethodEvent(QInputMethodEvent* event)
{
    m_composing = event->preeditString();
    if (!event->commitString().isEmpty()) {
        m_screen->sendText(event->commitString(), VTERM_MOD_NONE);
        returnToPrompt();
    }
    viewport()->update();
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    return query == Qt::ImCursorRectangle ? cellArea(m_screen->cursor()) : QAbstractScrollArea::inputMethodQuery(query);
}

void TerminalView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setObjectName("terminalMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString& text, bool isEnabled, const std::function<void()>& action) {
        menu->addAction(text, this, action)->setEnabled(isEnabled);
    };
    add(tr("Copy\tCtrl+Shift+C"), !m_selection.isEmpty(), [this] { copy(QClipboard::Clipboard); });
    add(tr("Paste\tCtrl+Shift+V"), true, [this] { paste(QClipboard::Clipboard); });
    add(tr("Find…\tCtrl+Shift+F"), true, [this] { Q_EMIT searchWanted(); });
    menu->addSeparator();
    add(tr("Larger text\tCtrl++"), m_zoom < mostTerminalZoom, [this] { zoomBy(1); });
    add(tr("Smaller text\tCtrl+-"), m_zoom > leastTerminalZoom, [this] { zoomBy(-1); });
    add(tr("Normal text size\tCtrl+0"), m_zoom != 0, [this] { zoomBy(-m_zoom); });
    menu->popup(event->globalPos());
}

void TerminalView::select(GridSpan span)
{
    m_selection = span;
    viewport()->update();
}

void TerminalView::copy(QClipboard::Mode mode)
{
    if (!m_selection.isEmpty() && (mode == QClipboard::Clipboard || QApplication::clipboard()->supportsSelection())) {
        QApplication::clipboard()->setText(textOfSpan(m_screen->grid(), m_selection), mode);
    }
}

void TerminalView::paste(QClipboard::Mode mode)
{
    if (const QString text = QApplication::clipboard()->text(mode); !text.isEmpty()) {
        m_screen->paste(text);
        returnToPrompt();
    }
}

} // namespace rockyard
