#include "ui/terminal/TerminalPanel.h"

#include "ui/terminal/TerminalText.h"
#include "ui/widgets/Icons.h"

#include <QKeyEvent>
#include <QShortcut>

namespace rockyard {
namespace {

class SearchBarFrame : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QColor border = toneColor(Tone::Muted);
        border.setAlphaF(0.45F);
        painter.setPen(border);
        painter.setBrush(palette().window());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    }
};

} // namespace

TerminalPanel::TerminalPanel()
    : m_bar(new SearchBarFrame(this)),
      m_matchCase(makeToolButton("terminalMatchCase", "Aa", {}, tr("Match the letter case")))
{
    makeColumn(this, {m_view});
    setFocusProxy(m_view);

    QPushButton* previous = makeToolButton("terminalPrevious", {}, themedIcon("up"), tr("Previous match (Enter)"));
    QPushButton* next = makeToolButton("terminalNext", {}, themedIcon("down"), tr("Next match (Shift+Enter)"));
    QPushButton* close = makeToolButton("terminalCloseSearch", {}, themedIcon("close"), tr("Close the search (Esc)"));
    m_matchCase->setCheckable(true);
    m_query->installEventFilter(this);
    m_status->setAlignment(Qt::AlignCenter);
    m_status->setContentsMargins(6, 0, 4, 0);
    m_status->setMinimumWidth(fontMetrics().averageCharWidth() * 12);
    QHBoxLayout* tools = makeRow({m_query, m_status, m_matchCase, previous, next, close});
    tools->setContentsMargins(5, 5, 5, 5);
    tools->setSpacing(2);
    tools->setStretch(0, 1);
    m_bar->setObjectName("terminalSearch");
    m_bar->setLayout(tools);
    m_bar->hide();

    connect(m_view, &TerminalView::searchWanted, this, &TerminalPanel::openSearch);
    connect(m_query, &QLineEdit::textChanged, this, &TerminalPanel::restartSearch);
    connect(m_matchCase, &QPushButton::toggled, this, &TerminalPanel::restartSearch);
    connect(previous, &QPushButton::clicked, this, [this] { step(true); });
    connect(next, &QPushButton::clicked, this, [this] { step(false); });
    connect(close, &QPushButton::clicked, this, &TerminalPanel::closeSearch);
    const auto addShortcut = [this](const QKeySequence& keys, const std::function<void()>& action) {
        new QShortcut(keys, m_bar, this, action, Qt::WidgetWithChildrenShortcut);
    };
    addShortcut(Qt::Key_Escape, [this] { closeSearch(); });
    addShortcut(Qt::Key_F3, [this] { step(false); });
    addShortcut(Qt::SHIFT | Qt::Key_F3, [this] { step(true); });
    addShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_F, [this] { openSearch(); });

    m_updatePause->setSingleShot(true);
    m_updatePause->setInterval(100);
    connect(m_updatePause, &QTimer::timeout, this, &TerminalPanel::updateSearch);
    const TerminalScreen* screen = &m_view->terminal();
    connect(screen, &TerminalScreen::changed, this, [this] {
        if (!m_bar->isHidden() && !m_updatePause->isActive()) {
            m_updatePause->start();
        }
    });
    connect(screen, &TerminalScreen::renumbered, this, [this] {
        m_view->search() = {};
        m_isStale = true;
    });
    connect(screen, &TerminalScreen::scrollbackReplaced, this, [this] {
        if (!m_bar->isHidden()) {
            restartSearch();
        }
    });
}

// The line edit's own signal for Enter doesn't tell about Shift.
bool TerminalPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) {
            step(!key->modifiers().testFlag(Qt::ShiftModifier));
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void TerminalPanel::openSearch()
{
    const bool wasClosed = m_bar->isHidden();
    m_bar->show();
    m_bar->raise();
    const QString selected = textOfSpan(m_view->terminal().grid(), m_view->selection());
    if (!m_view->selection().isEmpty() && !selected.isEmpty() && !selected.contains('\n')) {
        m_view->select({});
        m_query->setText(selected);
    }
    m_query->setFocus();
    m_query->selectAll();
    if (wasClosed) {
        restartSearch();
        Q_EMIT m_view->scrollbackWanted();
    }
}

void TerminalPanel::closeSearch()
{
    m_view->setFocus();
    m_bar->hide();
    m_updatePause->stop();
    m_view->search() = {};
    m_view->viewport()->update();
}

void TerminalPanel::restartSearch()
{
    m_isStale = true;
    updateSearch();
    showCurrentHit();
}

void TerminalPanel::updateSearch()
{
    TerminalSearch& search = m_view->search();
    if (std::exchange(m_isStale, false)) {
        search.setQuery(m_query->text(), m_matchCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive);
    }
    search.update(m_view->terminal().grid());
    if (!search.current()) {
        // What is looked for in a terminal is mostly recent, so the search starts at the bottom of the view.
        search.goToHitBefore({m_view->topLine() + m_view->terminal().size().rows, 0});
    }
    showStatus();
    m_view->viewport()->update();
}

void TerminalPanel::step(bool backwards)
{
    updateSearch();
    m_view->search().step(backwards);
    showCurrentHit();
}

void TerminalPanel::showCurrentHit()
{
    if (const std::optional<GridSpan> hit = m_view->search().current()) {
        m_view->showLine(hit->from.line);
    }
    showStatus();
    placeBar();
}

void TerminalPanel::showStatus()
{
    const TerminalSearch& search = m_view->search();
    const QString none = m_query->text().isEmpty() ? QString() : tr("No match");
    m_status->setText(search.hits().empty() ? none
                                            : tr("%L1 of %L2").arg(search.currentNumber()).arg(search.hits().size()));
}

// In the upper right corner, or in the lower one where it would hide the current hit.
void TerminalPanel::placeBar()
{
    constexpr int gap = 6;
    const int right = m_view->viewport()->width() - gap;
    const int barWidth = std::min(fontMetrics().averageCharWidth() * 64, right - gap);
    QRect area(right - barWidth, gap, barWidth, m_bar->sizeHint().height());
    if (const std::optional<GridSpan> hit = m_view->search().current()) {
        const GridPlace end = std::min(hit->to, {hit->from.line, m_view->terminal().size().columns});
        if ((m_view->cellArea(hit->from) | m_view->cellArea(end)).intersects(area)) {
            area.moveBottom(height() - gap);
        }
    }
    m_bar->setGeometry(area);
}

} // namespace rockyard
