#include "ui/builds/LogView.h"

#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QTimer>

namespace rockyard {
namespace {

constexpr int logMargin = 8;
constexpr qsizetype endOfRow = 1'000'000;

QTextLayout::FormatRange inColour(qsizetype start, qsizetype end, const QColor& colour)
{
    QTextLayout::FormatRange range{static_cast<int>(start), static_cast<int>(end - start), {}};
    range.format.setForeground(colour);
    return range;
}

// A program chooses its colours for a terminal that it can't see. The first 16 are the theme's own.
QColor readableColour(int index, const QColor& background)
{
    const QColor colour = terminalColor(index);
    const bool onDark = background.lightness() < 128;
    if (const int grey = qGray(colour.rgb()); index < 16 || (onDark ? grey > 130 : grey < 130)) {
        return colour;
    }
    return QColor::fromHsl(colour.hslHue(), colour.hslSaturation(), onDark ? 185 : 65);
}

} // namespace

LogView::LogView()
{
    setObjectName("log");
    setAccessibleName(tr("Build log"));
    setFont(monospaceFont());
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setCursor(Qt::IBeamCursor);
    // Only the user's own scrolling triggers an action.
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this,
            [this] { setFollowing(verticalScrollBar()->sliderPosition() == verticalScrollBar()->maximum()); });
}

void LogView::setLog(std::shared_ptr<const LogFile> log, bool dropBrightRed)
{
    // Closing a large index takes the system a while.
    auto closing = std::make_shared<std::shared_ptr<const LogFile>>(std::exchange(m_log, std::move(log)));
    startWorker(this, [closing = std::move(closing)](const TaskContext&) { *closing = nullptr; }, [](const Error&) {});
    m_dropBrightRed = dropBrightRed;
    setSteps({});
}

void LogView::setSteps(const StepSet& steps)
{
    m_filter = RowFilter(steps);
    m_cursor.reset();
    m_longestRow = 0;
    setFollowing(true);
    takeInNewRows();
}

void LogView::takeInNewRows()
{
    if (m_log) {
        m_filter.update(*m_log);
    }
    fitScrollBars();
    viewport()->update();
}

void LogView::setFollowing(bool following)
{
    if (std::exchange(m_following, following) != following) {
        fitScrollBars();
        Q_EMIT followingChanged(following);
    }
}

void LogView::setHighlight(const QRegularExpression& pattern)
{
    // It runs at every paint, so one that backtracks for ever must give up early.
    m_highlight = pattern.pattern().isEmpty()
                      ? std::nullopt
                      : std::optional(QRegularExpression("(*LIMIT_MATCH=20000)" + pattern.pattern()));
    viewport()->update();
}

void LogView::setProblemPatterns(const QRegularExpression& error, const QRegularExpression& warning)
{
    m_error = error;
    m_warning = warning;
    viewport()->update();
}

void LogView::showRow(qint64 row)
{
    takeInNewRows();
    const qint64 place = m_filter.placeOf(row);
    if (place >= m_filter.count()) {
        return;
    }
    setFollowing(false);
    m_cursor = m_anchor = {m_filter.rowAt(place), 0};
    if (const int top = verticalScrollBar()->value(); place < top || place >= top + rowsOnScreen()) {
        verticalScrollBar()->setValue(static_cast<int>(place - rowsOnScreen() / 2));
    }
    const QString text = rowText(m_anchor.row).line.text;
    const qsizetype matchEnd = m_highlight ? m_highlight->match(text).capturedEnd() : 0;
    m_longestRow = std::max(m_longestRow, text.size());
    fitScrollBars();
    horizontalScrollBar()->setValue(
        matchEnd < columnsOnScreen() ? 0 : static_cast<int>(matchEnd - columnsOnScreen() * 2 / 3));
}

qint64 LogView::searchOrigin(bool backwards) const
{
    const int top = verticalScrollBar()->value();
    if (const qint64 place = m_cursor ? m_filter.placeOf(m_cursor->row) : -1;
        place >= top && place <= top + rowsOnScreen()) {
        return m_filter.rowAt(place);
    }
    // From the end of a log, the first match is the one of interest.
    if (m_following || m_filter.count() == 0) {
        return backwards ? std::numeric_limits<int>::max() : -1;
    }
    return backwards ? m_filter.rowAt(std::min<qint64>(top + rowsOnScreen(), m_filter.count() - 1))
                     : m_filter.rowAt(top) - 1;
}

LogView::ShownRow LogView::rowText(qint64 row) const
{
    try {
        LogRow entry;
        const std::string bytes = m_log->readForShowing(row, entry);
        return {readLogText(bytes, m_dropBrightRed), entry.is(LineKind::Chatter)};
    } catch (const Error& error) {
        return {{error.summary()}, true};
    }
}

// A later range wins over an earlier one.
QList<QTextLayout::FormatRange> LogView::formatsOf(qint64 row, const ShownRow& shown) const
{
    const LogText& line = shown.line;
    const qsizetype length = line.text.size();
    QList<QTextLayout::FormatRange> formats{
        inColour(0, shown.isChatter ? length : line.prefixLength, toneColor(Tone::Muted))};
    if (!shown.isChatter && line.colours.empty() && line.text.contains(m_error)) {
        formats << inColour(line.prefixLength, length, toneColor(Tone::Bad));
    } else if (!shown.isChatter && line.colours.empty() && line.text.contains(m_warning)) {
        formats << inColour(line.prefixLength, length, toneColor(Tone::Warning));
    }
    for (std::size_t index = 0; index < line.colours.size(); ++index) {
        if (const auto [start, colour] = line.colours[index]; colour >= 0) {
            formats << inColour(start, index + 1 < line.colours.size() ? line.colours[index + 1].start : length,
                                readableColour(colour, palette().base().color()));
        }
    }
    for (auto matches = m_highlight ? m_highlight->globalMatch(line.text) : QRegularExpressionMatchIterator();
         matches.isValid() && matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        formats << inColour(match.capturedStart(), match.capturedEnd(), toneColor(Tone::Plain));
        formats.last().format.setBackground(QColor(255, 190, 0, 110));
    }
    if (const auto [from, to] = std::minmax({m_anchor, m_cursor.value_or(m_anchor)});
        row >= from.row && row <= to.row) {
        formats << inColour(row == from.row ? from.column : 0, row == to.row ? std::min(to.column, length) : length,
                            palette().highlightedText().color());
        formats.last().format.setBackground(palette().highlight());
    }
    return formats;
}

// Shaping text is slow, so only the columns on the screen are laid out.
void LogView::layOut(QTextLayout& layout, const QString& text, QList<QTextLayout::FormatRange> formats) const
{
    const int first = horizontalScrollBar()->value();
    const int columns = columnsOnScreen() + 8;
    for (QTextLayout::FormatRange& range : formats) {
        const int end = std::min(range.start + range.length - first, columns);
        range.start = std::max(range.start - first, 0);
        range.length = end - range.start;
    }
    formats.removeIf([](const QTextLayout::FormatRange& range) { return range.length <= 0; });
    QTextOption option(Qt::AlignLeft);
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    option.setTabStopDistance(QFontMetricsF(font()).horizontalAdvance(' ') * 8);
    layout.setFont(font());
    layout.setText(text.mid(first, columns));
    layout.setTextOption(option);
    layout.setFormats(formats);
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
}

void LogView::paintRow(QPainter& painter, qint64 row, int top)
{
    const ShownRow shown = rowText(row);
    if (m_cursor && m_cursor == m_anchor && m_anchor.row == row) {
        painter.fillRect(0, top, viewport()->width(), rowHeight(), toneColor(Tone::Info, 45));
    }
    QTextLayout layout;
    layOut(layout, shown.line.text, formatsOf(row, shown));
    layout.draw(&painter, QPointF(logMargin, top + 1));
    m_shownRows << shown.line.text;
    m_longestRow = std::max(m_longestRow, shown.line.text.size());
}

void LogView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.setPen(toneColor(m_filter.count() > 0 ? Tone::Plain : Tone::Muted));
    m_shownRows.clear();
    if (m_filter.count() == 0 && !steps().empty()) {
        painter.setFont(QApplication::font());
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No lines from this step."));
    }
    const qsizetype longestBefore = m_longestRow;
    const qint64 first = verticalScrollBar()->value();
    for (int index = 0; index <= rowsOnScreen() && first + index < m_filter.count(); ++index) {
        paintRow(painter, m_filter.rowAt(first + index), logMargin / 2 + index * rowHeight());
    }
    if (m_longestRow > longestBefore) {
        QTimer::singleShot(0, this, &LogView::fitScrollBars);
    }
}

void LogView::resizeEvent(QResizeEvent* /*event*/)
{
    fitScrollBars();
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    const qint64 place = m_cursor ? m_filter.placeOf(m_cursor->row) : verticalScrollBar()->value() + rowsOnScreen() - 1;
    const QMap<int, qint64> targets{{Qt::Key_Up, place - 1},
                                    {Qt::Key_Down, place + 1},
                                    {Qt::Key_PageUp, place - rowsOnScreen()},
                                    {Qt::Key_PageDown, place + rowsOnScreen()},
                                    {Qt::Key_Home, 0},
                                    {Qt::Key_End, m_filter.count()}};
    const bool extend = event->modifiers().testFlag(Qt::ShiftModifier);
    if (event == QKeySequence::Copy) {
        copy();
    } else if (event == QKeySequence::SelectAll) {
        selectAll();
    } else if (event->key() == Qt::Key_End && !extend) {
        m_cursor.reset();
        setFollowing(true);
        viewport()->update();
    } else if (targets.contains(event->key())) {
        moveCursor(targets[event->key()], extend);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

// The keyboard selects whole rows.
void LogView::moveCursor(qint64 place, bool extend)
{
    if (m_filter.count() == 0) {
        return;
    }
    place = std::clamp<qint64>(place, 0, m_filter.count() - 1);
    const qint64 row = m_filter.rowAt(place);
    if (extend && m_cursor) {
        const bool downwards = row >= m_anchor.row;
        m_anchor.column = downwards ? 0 : endOfRow;
        m_cursor = {row, downwards ? endOfRow : 0};
    } else {
        m_cursor = m_anchor = {row, 0};
    }
    setFollowing(false);
    verticalScrollBar()->setValue(
        static_cast<int>(std::clamp<qint64>(verticalScrollBar()->value(), place - rowsOnScreen() + 1, place)));
    viewport()->update();
}

TextPlace LogView::placeAt(QPoint point) const
{
    const auto offset = static_cast<qint64>(std::floor((point.y() - logMargin / 2.0) / rowHeight()));
    const qint64 place = verticalScrollBar()->value() + offset;
    const qint64 row = m_filter.rowAt(std::clamp<qint64>(place, 0, m_filter.count() - 1));
    if (place < 0 || place >= m_filter.count()) {
        return {row, place < 0 ? 0 : endOfRow};
    }
    QTextLayout layout;
    layOut(layout, rowText(row).line.text, {});
    return {row, horizontalScrollBar()->value() + layout.lineAt(0).xToCursor(point.x() - logMargin)};
}

void LogView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_filter.count() == 0) {
        return;
    }
    const TextPlace place = placeAt(event->pos());
    m_anchor = m_cursor && event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : place;
    m_cursor = place;
    viewport()->update();
}

void LogView::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton) || !m_cursor) {
        return;
    }
    setFollowing(false);
    m_cursor = placeAt(event->pos());
    const QPoint beyond(event->pos().x() - std::clamp(event->pos().x(), 0, viewport()->width()),
                        event->pos().y() - std::clamp(event->pos().y(), 0, viewport()->height()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() + beyond.y() / 8);
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + beyond.x() / 8);
    viewport()->update();
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event)
{
    static const QRegularExpression word(R"([\w./+~@=-]+)");
    if (m_filter.count() == 0) {
        return;
    }
    const TextPlace place = placeAt(event->pos());
    for (const QRegularExpressionMatch& match : word.globalMatch(rowText(place.row).line.text)) {
        if (match.capturedStart() <= place.column && place.column <= match.capturedEnd()) {
            m_anchor = {place.row, match.capturedStart()};
            m_cursor = {place.row, match.capturedEnd()};
        }
    }
    viewport()->update();
}

void LogView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy"), QKeySequence::Copy, this, &LogView::copy)->setEnabled(m_cursor.has_value());
    menu->addAction(tr("Select &all"), QKeySequence::SelectAll, this, &LogView::selectAll);
    menu->popup(event->globalPos());
}

void LogView::selectAll()
{
    if (m_filter.count() > 0) {
        m_anchor = {m_filter.rowAt(0), 0};
        m_cursor = {m_filter.rowAt(m_filter.count() - 1), endOfRow};
        viewport()->update();
    }
}

// With nothing selected, it takes the marked row.
void LogView::copy()
{
    if (!m_cursor) {
        return;
    }
    const auto ends = m_cursor == m_anchor ? std::pair(TextPlace{m_anchor.row, 0}, TextPlace{m_anchor.row, endOfRow})
                                           : std::minmax({m_anchor, *m_cursor});
    m_copying.cancel();
    m_copying = startTask(
        this,
        [log = m_log, shown = steps(), ends](const TaskContext& task) {
            return textBetween(*log, shown, ends.first, ends.second, task.stop());
        },
        [](const QString& text) { QApplication::clipboard()->setText(text); },
        [this](const Error& error) { Q_EMIT failed(error); });
}

void LogView::fitScrollBars()
{
    horizontalScrollBar()->setPageStep(columnsOnScreen());
    horizontalScrollBar()->setSingleStep(4);
    horizontalScrollBar()->setRange(0, static_cast<int>(std::max<qsizetype>(m_longestRow - columnsOnScreen(), 0)));
    verticalScrollBar()->setPageStep(rowsOnScreen());
    verticalScrollBar()->setRange(
        0, static_cast<int>(std::clamp<qint64>(m_filter.count() - rowsOnScreen(), 0, std::numeric_limits<int>::max())));
    if (m_following) {
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    }
}

int LogView::rowHeight() const
{
    return fontMetrics().height() + 2;
}

int LogView::rowsOnScreen() const
{
    return std::max((viewport()->height() - logMargin) / rowHeight(), 1);
}

int LogView::columnsOnScreen() const
{
    return std::max(
        static_cast<int>((viewport()->width() - 2 * logMargin) / QFontMetricsF(font()).horizontalAdvance('m')), 1);
}

} // namespace rockyard
