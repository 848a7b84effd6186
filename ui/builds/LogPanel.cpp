#include "ui/builds/LogPanel.h"

#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/Icons.h"

#include <QApplication>
#include <QShortcut>

namespace rockyard {
namespace {

bool shiftIsDown()
{
    return QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
}

} // namespace

LogPanel::LogPanel()
    : m_matchCase(makeToolButton("matchCase", "Aa", {}, tr("Match the letter case"))),
      m_isExpression(makeToolButton("regularExpression", ".*", {}, tr("Search for a regular expression"))),
      m_follow(makeToolButton("followLog", tr("Follow"), {}, tr("Keep the end in view (End). Scrolling up pauses.")))
{
    QPushButton* previous = makeToolButton("previousMatch", {}, themedIcon("up"), tr("Previous match (Shift+F3)"));
    QPushButton* next = makeToolButton("nextMatch", {}, themedIcon("down"), tr("Next match (F3)"));
    QPushButton* error =
        makeToolButton("nextError", tr("Next error"), toneIcon(Tone::Bad), tr("Next error (F8). Shift goes back."));
    QPushButton* warning = makeToolButton("nextWarning", tr("Next warning"), toneIcon(Tone::Warning),
                                          tr("Next warning (F7). Shift goes back."));
    QPushButton* save = makeToolButton("saveLog", {}, themedIcon("save"), tr("Save these lines as a file"));
    for (QPushButton* toggle : {m_matchCase, m_isExpression, m_follow}) {
        toggle->setCheckable(true);
    }
    m_follow->setChecked(true);
    m_query->setMinimumWidth(fontMetrics().averageCharWidth() * 16);
    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(150);

    QHBoxLayout* tools = makeRow(
        {m_query, m_status, m_arrival, m_matchCase, m_isExpression, previous, next, error, warning, m_follow, save});
    tools->setSpacing(2);
    tools->setStretch(0, 1);
    m_status->setContentsMargins(6, 0, 4, 0);
    QVBoxLayout* layout = makeColumn(this, {{m_view, 1}, {m_end, 1}, tools}); // Below, where no news moves them.
    m_arrival->setContentsMargins(6, 0, 4, 0);
    m_arrival->setToolTip(tr("The log is still coming from its host. Its end is shown meanwhile."));
    chooseView();
    layout->setSpacing(4);

    const auto searchAnew = [this] {
        restartSearch();
        goToMatch(false);
    };
    connect(m_query, &QLineEdit::textChanged, m_typingPause, qOverload<>(&QTimer::start));
    connect(m_typingPause, &QTimer::timeout, this, searchAnew);
    connect(m_matchCase, &QPushButton::toggled, this, searchAnew);
    connect(m_isExpression, &QPushButton::toggled, this, searchAnew);
    connect(m_query, &QLineEdit::returnPressed, this, [this] { goToMatch(shiftIsDown()); });
    connect(previous, &QPushButton::clicked, this, [this] { goToMatch(true); });
    connect(next, &QPushButton::clicked, this, [this] { goToMatch(false); });
    connect(error, &QPushButton::clicked, this, [this] { goToProblem(m_error, shiftIsDown(), tr("No errors")); });
    connect(warning, &QPushButton::clicked, this, [this] { goToProblem(m_warning, shiftIsDown(), tr("No warnings")); });
    connect(save, &QPushButton::clicked, this, &LogPanel::chooseFileToSave);
    connect(m_follow, &QPushButton::toggled, m_view, &LogView::setFollowing);
    connect(m_view, &LogView::followingChanged, m_follow, &QPushButton::setChecked);
    connect(m_follow, &QPushButton::toggled, this, &LogPanel::chooseView);
    connect(m_view, &LogView::failed, this, &LogPanel::failed);
    new QShortcut(Qt::Key_Escape, m_query, m_query, &QLineEdit::clear, Qt::WidgetShortcut);
}

void LogPanel::addShortcuts(QWidget* page)
{
    const auto add = [&](const QKeySequence& keys, const std::function<void()>& action) {
        new QShortcut(keys, page, this, action, Qt::WidgetWithChildrenShortcut);
    };
    add(QKeySequence::Find, [this] { focusSearch(); });
    for (const bool backwards : {false, true}) {
        const Qt::KeyboardModifiers shift = backwards ? Qt::ShiftModifier : Qt::NoModifier;
        add(shift | Qt::Key_F3, [this, backwards] { goToMatch(backwards); });
        add(shift | Qt::Key_F7, [this, backwards] { goToProblem(m_warning, backwards, tr("No warnings")); });
        add(shift | Qt::Key_F8, [this, backwards] { goToProblem(m_error, backwards, tr("No errors")); });
    }
}

void LogPanel::setLog(const std::shared_ptr<const LogFile>& log, bool dropBrightRed, const QString& fileName)
{
    m_fileName = fileName;
    m_view->setLog(log, dropBrightRed);
    m_wholeBytes = log ? m_wholeBytes : 0;
    chooseView();
    restartSearch();
}

void LogPanel::showEndMeanwhile(const std::shared_ptr<const LogFile>& end, bool dropBrightRed, qint64 wholeBytes)
{
    m_end->setLog(end, dropBrightRed);
    m_end->setFollowing(true);
    m_end->takeInNewRows();
    m_wholeBytes = wholeBytes;
    chooseView();
}

void LogPanel::chooseView()
{
    const qint64 bytes = m_view->log() ? m_view->log()->size() : 0;
    const bool isArriving = bytes < m_wholeBytes;
    const bool showsEnd = isArriving && isFollowing() && m_view->steps().empty();
    const bool hadFocus = m_view->hasFocus() || m_end->hasFocus();
    m_arrival->setText(isArriving ? tr("%1% loaded").arg(bytes * 100 / m_wholeBytes) : QString());
    m_arrival->setVisible(isArriving);
    m_view->setVisible(!showsEnd);
    m_end->setVisible(showsEnd);
    if (hadFocus) {
        (showsEnd ? m_end : m_view)->setFocus();
    }
}

void LogPanel::setProblemPatterns(const LogPattern& error, const LogPattern& warning)
{
    m_error = error;
    m_warning = warning;
    m_view->setProblemPatterns(error.forText(), warning.forText());
    m_end->setProblemPatterns(error.forText(), warning.forText());
}

void LogPanel::setSteps(const StepSet& steps)
{
    m_view->setSteps(steps);
    chooseView();
    restartSearch();
}

void LogPanel::takeInNewRows()
{
    m_view->takeInNewRows();
    chooseView();
    countNewRows();
}

void LogPanel::focusSearch()
{
    m_query->setFocus();
    m_query->selectAll();
}

void LogPanel::chooseFileToSave()
{
    if (!m_view->log()) {
        return;
    }
    chooseFile(this, m_view->steps().empty() ? tr("Save the log") : tr("Save the lines of this step"),
               QFileDialog::AcceptSave, m_fileName,
               [this, log = m_view->log(), steps = m_view->steps()](const QString& path) {
                   startTask(
                       this, [=](const TaskContext& task) { saveLog(*log, steps, path, task.stop()); },
                       [this, path] { Q_EMIT saved(path); }, [this](const Error& error) { Q_EMIT failed(error); });
               });
}

void LogPanel::restartSearch()
{
    m_typingPause->stop();
    m_counting.cancel();
    m_finding.cancel();
    m_isCounting = false;
    m_rowsCounted = m_matches = 0;
    m_search.reset();
    showStatus({});
    try {
        if (!m_query->text().isEmpty()) {
            m_search = {LogPattern::forQuery(m_query->text(), m_isExpression->isChecked(), m_matchCase->isChecked()),
                        m_view->steps()};
            showStatus(m_view->log() && m_view->log()->closedRowCount() > 0 ? tr("Searching…") : tr("No match"));
        }
    } catch (const Error& error) {
        showStatus(tr("Not valid"), error.message());
    }
    m_view->setHighlight(m_search ? m_search->pattern.forText() : QRegularExpression());
    countNewRows();
}

void LogPanel::countNewRows()
{
    const qint64 end = m_view->log() ? m_view->log()->closedRowCount() : 0;
    if (!m_search || m_isCounting || end <= m_rowsCounted) {
        return;
    }
    m_isCounting = true;
    m_counting = startTask(
        this,
        [log = m_view->log(), search = *m_search, first = m_rowsCounted, end](const TaskContext& task) {
            return search.count(*log, first, end, task.stop());
        },
        [this, end](qint64 matches) {
            m_isCounting = false;
            m_rowsCounted = end;
            m_matches += matches;
            const QString some = m_matches == 1 ? tr("1 line") : tr("%L1 lines").arg(m_matches);
            showStatus(m_matches == 0 ? tr("No match") : some);
            countNewRows();
        },
        [this](const Error& error) {
            showStatus({});
            Q_EMIT failed(error);
        });
}

void LogPanel::goToMatch(bool backwards)
{
    if (m_typingPause->isActive()) {
        restartSearch();
    }
    if (m_search) {
        goTo(*m_search, backwards, tr("No match"));
    }
}

void LogPanel::goToProblem(const std::optional<LogPattern>& pattern, bool backwards, const QString& ifNone)
{
    if (pattern) {
        goTo({*pattern, m_view->steps(), true}, backwards, ifNone);
    }
}

void LogPanel::goTo(const LogSearch& search, bool backwards, const QString& ifNone)
{
    if (!m_view->log()) {
        return;
    }
    if (m_query->text().isEmpty()) {
        showStatus({});
    }
    m_finding.cancel();
    m_finding = startTask(
        this,
        [log = m_view->log(), search, backwards, origin = m_view->searchOrigin(backwards)](const TaskContext& task) {
            return search.findNext(*log, origin, backwards, task.stop());
        },
        [this, ifNone](std::optional<qint64> row) {
            if (row) {
                m_view->showRow(*row);
            } else {
                showStatus(ifNone);
            }
        },
        [this](const Error& error) { Q_EMIT failed(error); });
}

void LogPanel::showStatus(const QString& text, const QString& explanation)
{
    m_status->setText(
        text.isEmpty() || !explanation.isEmpty() || m_view->steps().empty() ? text : tr("%1 in this step").arg(text));
    m_status->setToolTip(explanation.isEmpty() ? QString() : plainToolTip(explanation));
    m_query->setToolTip(m_status->toolTip());
}

} // namespace rockyard
