#include "ui/terminal/TerminalMouse.h"

#include "ui/terminal/TerminalKeys.h"
#include "ui/terminal/TerminalText.h"

#include <QApplication>
#include <QDesktopServices>
#include <QtMath>

namespace rockyard {
namespace {

int terminalButtonOf(Qt::MouseButton button)
{
    constexpr std::array buttons{Qt::LeftButton, Qt::MiddleButton, Qt::RightButton};
    const auto* found = std::ranges::find(buttons, button);
    return found == buttons.end() ? 0 : static_cast<int>(found - buttons.begin()) + 1;
}

} // namespace

TerminalMouse::TerminalMouse(TerminalView& view) : QObject(&view), m_view(view)
{
    view.viewport()->setCursor(Qt::IBeamCursor);
    view.viewport()->setMouseTracking(true);
    view.viewport()->installEventFilter(this);
    m_autoScroll->setInterval(40);
    connect(m_autoScroll, &QTimer::timeout, this, [this] {
        m_view.scrollBy(rowsOutside());
        extendSelection();
    });
    connect(&view.terminal(), &TerminalScreen::renumbered, this, [this] {
        m_isSelecting = false;
        m_autoScroll->stop();
    });
}

bool TerminalMouse::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Wheel:
        turnWheel(*static_cast<QWheelEvent*>(event));
        break;
    case QEvent::ContextMenu:
        if (!goesToProgram(static_cast<QContextMenuEvent*>(event)->modifiers())) {
            return false;
        }
        break;
    default:
        return false;
    }
    event->accept();
    return true;
}

bool TerminalMouse::goesToProgram(Qt::KeyboardModifiers modifiers) const
{
    const TerminalScreen& screen = m_view.terminal();
    return screen.modes().wantsMouse && !modifiers.testFlag(Qt::ShiftModifier) &&
           m_view.topLine() == screen.grid().topLine();
}

void TerminalMouse::press(const QMouseEvent& event)
{
    const bool isDouble = event.type() == QEvent::MouseButtonDblClick;
    if (const QUrl link = linkAt(event); event.button() == Qt::LeftButton && link.isValid()) {
        if (!isDouble) {
            QDesktopServices::openUrl(link);
        }
    } else if (goesToProgram(event.modifiers())) {
        m_view.select({});
        m_reportedButtons |= event.button();
        report(event, terminalButtonOf(event.button()), true);
    } else if (event.button() == Qt::MiddleButton) {
        m_view.paste(QClipboard::Selection);
    } else if (event.button() == Qt::LeftButton) {
        const bool isTriple = !m_tripleClick.hasExpired() &&
                              (event.position() - m_pointer).manhattanLength() < QApplication::startDragDistance();
        const bool extends = event.modifiers().testFlag(Qt::ShiftModifier) && !m_view.selection().isEmpty() &&
                             !m_view.terminal().modes().wantsMouse;
        m_tripleClick.setRemainingTime(isDouble && !isTriple ? QApplication::doubleClickInterval() : 0);
        m_pointer = event.position();
        if (!extends) {
            const Unit unlessTriple = isDouble ? Unit::Word : Unit::Cell;
            m_unit = isTriple ? Unit::Line : unlessTriple;
            m_anchor = unitAt(m_pointer);
        }
        m_isSelecting = true;
        extendSelection();
    }
}

void TerminalMouse::move(const QMouseEvent& event)
{
    if (m_isSelecting && event.buttons().testFlag(Qt::LeftButton)) {
        m_pointer = event.position();
        extendSelection();
        if (rowsOutside() == 0) {
            m_autoScroll->stop();
        } else if (!m_autoScroll->isActive()) {
            m_autoScroll->start();
        }
        return;
    }
    const bool isReported = m_reportedButtons || goesToProgram(event.modifiers());
    if (isReported) {
        report(event, 0, false);
    }
    const Qt::CursorShape usual = isReported ? Qt::ArrowCursor : Qt::IBeamCursor;
    m_view.viewport()->setCursor(linkAt(event).isValid() ? Qt::PointingHandCursor : usual);
}

void TerminalMouse::release(const QMouseEvent& event)
{
    if (m_reportedButtons.testFlag(event.button())) {
        m_reportedButtons.setFlag(event.button(), false);
        report(event, terminalButtonOf(event.button()), false);
    } else if (m_isSelecting && event.button() == Qt::LeftButton) {
        m_isSelecting = false;
        m_autoScroll->stop();
        m_view.copy(QClipboard::Selection);
    }
}

void TerminalMouse::turnWheel(const QWheelEvent& event)
{
    const bool zooms = event.modifiers().testFlag(Qt::ControlModifier);
    const bool isReported = goesToProgram(event.modifiers());
    const int rowsPerNotch = zooms || isReported ? 1 : std::clamp(QApplication::wheelScrollLines(), 1, 40);
    const int anglePerStep = QWheelEvent::DefaultDeltasPerStep / rowsPerNotch;
    m_wheelAngle += event.angleDelta().y();
    const int steps = m_wheelAngle / anglePerStep;
    m_wheelAngle %= anglePerStep;
    if (steps == 0) {
        return;
    }
    if (zooms) {
        m_view.zoomBy(steps);
    } else if (isReported || m_view.terminal().isOnAlternateScreen()) {
        for (int step = 0; step < std::abs(steps); ++step) {
            if (isReported) {
                report(event, steps > 0 ? 4 : 5, true);
            } else {
                m_view.terminal().sendKey(steps > 0 ? VTERM_KEY_UP : VTERM_KEY_DOWN, VTERM_MOD_NONE);
            }
        }
    } else {
        m_view.scrollBy(-steps);
        extendSelection();
    }
}

// Button 0 reports only the place.
void TerminalMouse::report(const QSinglePointEvent& event, int button, bool pressed)
{
    const VTermModifier modifiers = terminalModifiers(event.modifiers());
    m_view.terminal().sendMouseMove(cellAt(event.position()), modifiers);
    if (button != 0) {
        m_view.terminal().sendMouseButton(button, pressed, modifiers);
    }
}

void TerminalMouse::extendSelection()
{
    if (m_isSelecting) {
        const GridSpan reached = unitAt(m_pointer);
        m_view.select({std::min(m_anchor.from, reached.from), std::max(m_anchor.to, reached.to)});
    }
}

int TerminalMouse::rowsOutside() const
{
    return qFloor(inCells(m_pointer).y()) - cellAt(m_pointer).y();
}

QPointF TerminalMouse::inCells(QPointF point) const
{
    const QRectF first = m_view.cellArea({m_view.topLine(), 0});
    return {(point.x() - first.left()) / first.width(), (point.y() - first.top()) / first.height()};
}

QPoint TerminalMouse::cellAt(QPointF point) const
{
    const QPointF place = inCells(point);
    const TerminalSize size = m_view.terminal().size();
    return {std::clamp(qFloor(place.x()), 0, size.columns - 1), std::clamp(qFloor(place.y()), 0, size.rows - 1)};
}

GridSpan TerminalMouse::unitAt(QPointF point) const
{
    const TerminalGrid& grid = m_view.terminal().grid();
    const qint64 line = m_view.topLine() + cellAt(point).y();
    if (m_unit == Unit::Cell) {
        const GridPlace boundary{line, std::clamp(qRound(inCells(point).x()), 0, grid.size().columns)};
        return {boundary, boundary};
    }
    const GridParagraph paragraph(grid, line);
    return m_unit == Unit::Line ? paragraph.span() : paragraph.wordAt({line, cellAt(point).x()});
}

QUrl TerminalMouse::linkAt(const QMouseEvent& event) const
{
    if (!event.modifiers().testFlag(Qt::ControlModifier)) {
        return {};
    }
    const QPoint cell = cellAt(event.position());
    const qint64 line = m_view.topLine() + cell.y();
    return GridParagraph(m_view.terminal().grid(), line).linkAt({line, cell.x()});
}

} // namespace rockyard
