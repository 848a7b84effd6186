#include "ui/terminal/TerminalView.h"

#include "ui/terminal/TerminalKeys.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

namespace rockyard {
namespace {

constexpr int terminalMargin = 8;

QColor colorOf(const VTermColor& color, const QColor& usual, bool onOwnBackground)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color)) {
        return usual;
    }
    return VTERM_COLOR_IS_INDEXED(&color) ? terminalColor(color.indexed.idx, onOwnBackground)
                                          : QColor(color.rgb.red, color.rgb.green, color.rgb.blue);
}

// These lead to the window's pages and tabs. The shell gets every other key.
bool belongsToWindow(QKeyCombination keys)
{
    const Qt::Key key = keys.key();
    if (keys.keyboardModifiers() == Qt::ControlModifier) {
        return (key >= Qt::Key_1 && key <= Qt::Key_9) || key == Qt::Key_PageUp || key == Qt::Key_PageDown ||
               key == Qt::Key_Tab;
    }
    return keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_W);
}

bool comesBefore(QPoint first, QPoint second)
{
    return std::pair(first.y(), first.x()) < std::pair(second.y(), second.x());
}

} // namespace

TerminalView::TerminalView() : m_font(monospaceFont())
{
    setObjectName("terminal");
    setAccessibleName(tr("Terminal"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_InputMethodEnabled);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::IBeamCursor);
    verticalScrollBar()->setRange(0, 0);
    const QFontMetricsF metrics(m_font);
    m_cellSize = QSize(qRound(metrics.horizontalAdvance('M')), qCeil(metrics.height()));
    connect(m_screen, &TerminalScreen::changed, this, &TerminalView::followScreen);
}

void TerminalView::followScreen()
{
    QScrollBar* bar = verticalScrollBar();
    const bool atEnd = bar->value() == bar->maximum();
    const QPoint scrolled(0, m_screen->scrollbackRows() - bar->maximum());
    m_anchor -= scrolled;
    m_extent -= scrolled;
    bar->setMaximum(m_screen->scrollbackRows());
    bar->setPageStep(m_screen->size().rows);
    if (atEnd) {
        bar->setValue(bar->maximum());
    }
    viewport()->update();
}

int TerminalView::topRow() const
{
    return verticalScrollBar()->value() - verticalScrollBar()->maximum();
}

bool TerminalView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        event->setAccepted(!belongsToWindow(static_cast<QKeyEvent*>(event)->keyCombination()));
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        viewport()->update();
    }
    return QAbstractScrollArea::event(event);
}

void TerminalView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), palette().base());
    painter.translate(terminalMargin, terminalMargin);
    const int top = topRow();
    for (int row = top; row < top + m_screen->size().rows; ++row) {
        for (int column = 0; column < m_screen->size().columns; ++column) {
            paintCell(painter, {column, row}, top);
        }
    }
}

void TerminalView::paintCell(QPainter& painter, QPoint place, int topRow) const
{
    const VTermScreenCell cell = m_screen->cell(place.y(), place.x());
    const QString characters = TerminalScreen::charactersOf(cell);
    if (characters.isEmpty()) {
        return;
    }
    const bool ownBackground = !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
    QColor paper = colorOf(cell.bg, palette().base().color(), ownBackground);
    const QColor readableOnPaper = paper.lightness() < 128 ? Qt::white : Qt::black;
    QColor ink = colorOf(cell.fg, ownBackground ? readableOnPaper : palette().text().color(), ownBackground);
    const bool isCursor = place == m_screen->cursor() && m_screen->cursorIsVisible();
    if ((cell.attrs.reverse != 0) != (isCursor && hasFocus())) {
        std::swap(ink, paper);
    }
    if (const auto [from, to] = selection(); !comesBefore(place, from) && comesBefore(place, to)) {
        ink = palette().highlightedText().color();
        paper = palette().highlight().color();
    }
    const QRect area(place.x() * m_cellSize.width(), (place.y() - topRow) * m_cellSize.height(),
                     m_cellSize.width() * cell.width, m_cellSize.height());
    painter.fillRect(area, paper);
    painter.setPen(ink);
    if (isCursor && !hasFocus()) {
        painter.drawRect(area.adjusted(0, 0, -1, -1));
    }
    if (characters != " " || cell.attrs.underline != 0) {
        QFont font = m_font;
        font.setBold(cell.attrs.bold != 0);
        font.setItalic(cell.attrs.italic != 0);
        font.setUnderline(cell.attrs.underline != 0);
        font.setStrikeOut(cell.attrs.strike != 0);
        painter.setFont(font);
        painter.drawText(area.left(), area.top() + painter.fontMetrics().ascent(), characters);
    }
}

void TerminalView::resizeEvent(QResizeEvent* /*event*/)
{
    const TerminalSize grid{std::max((viewport()->width() - 2 * terminalMargin) / m_cellSize.width(), 10),
                            std::max((viewport()->height() - 2 * terminalMargin) / m_cellSize.height(), 2)};
    if (grid != m_screen->size()) {
        m_screen->resize(grid);
        Q_EMIT gridResized();
    }
}

void TerminalView::keyPressEvent(QKeyEvent* event)
{
    const QKeyCombination keys = event->keyCombination();
    if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_C)) {
        copy();
    } else if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_V) || keys == (Qt::SHIFT | Qt::Key_Insert)) {
        paste();
    } else if (keys == (Qt::SHIFT | Qt::Key_PageUp) || keys == (Qt::SHIFT | Qt::Key_PageDown)) {
        verticalScrollBar()->triggerAction(keys.key() == Qt::Key_PageUp ? QAbstractSlider::SliderPageStepSub
                                                                        : QAbstractSlider::SliderPageStepAdd);
    } else if (!belongsToWindow(keys) && sendKeyEvent(*m_screen, *event)) {
        m_anchor = m_extent;
        verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    }
}

void TerminalView::inputMethodEvent(QInputMethodEvent* event)
{
    m_screen->sendText(event->commitString(), VTERM_MOD_NONE);
}

QPoint TerminalView::boundaryAt(QPointF point) const
{
    const int column = qRound((point.x() - terminalMargin) / m_cellSize.width());
    const int row = qFloor((point.y() - terminalMargin) / m_cellSize.height());
    return {std::clamp(column, 0, m_screen->size().columns), topRow() + std::clamp(row, 0, m_screen->size().rows - 1)};
}

std::pair<QPoint, QPoint> TerminalView::selection() const
{
    return std::minmax(m_anchor, m_extent, comesBefore);
}

void TerminalView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_anchor = m_extent = boundaryAt(event->position());
        viewport()->update();
    }
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_anchor = m_extent = boundaryAt(event->position());
    const auto isInWord = [this](int column) {
        return column >= 0 && column < m_screen->size().columns &&
               TerminalScreen::charactersOf(m_screen->cell(m_anchor.y(), column)) != " ";
    };
    while (isInWord(m_anchor.x() - 1)) {
        --m_anchor.rx();
    }
    while (isInWord(m_extent.x())) {
        ++m_extent.rx();
    }
    viewport()->update();
}

void TerminalView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton)) {
        m_extent = boundaryAt(event->position());
        viewport()->update();
    }
}

void TerminalView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy\tCtrl+Shift+C"), this, &TerminalView::copy)->setEnabled(m_anchor != m_extent);
    menu->addAction(tr("Paste\tCtrl+Shift+V"), this, &TerminalView::paste);
    menu->popup(event->globalPos());
}

void TerminalView::copy() const
{
    if (const auto [from, to] = selection(); from != to) {
        QApplication::clipboard()->setText(m_screen->text(from, to));
    }
}

void TerminalView::paste()
{
    m_screen->paste(QApplication::clipboard()->text());
}

} // namespace rockyard
