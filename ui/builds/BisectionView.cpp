#include "ui/builds/BisectionView.h"

#include "core/bisect/Finding.h"
#include "core/builds/Progress.h"
#include "ui/widgets/FormDialog.h"

#include <QApplication>
#include <QClipboard>

namespace rockyard {
namespace {

QString describeWork(const Job& job, const std::vector<Job>& builds)
{
    if (job.isQueued()) {
        return job.kind == runKind ? BisectionView::tr("Waiting for its GPUs")
                                   : BisectionView::tr("Waiting for its turn");
    }
    return job.kind == runKind ? BisectionView::tr("Running for %1").arg(formatDuration(job.seconds()))
                               : progressOf(job, builds).describe();
}

} // namespace

Cell verdictCell(const Trial& trial)
{
    switch (trial.verdict) {
    case Verdict::Good:
        return {BisectionView::tr("Good"), Tone::Good};
    case Verdict::Bad:
        return {BisectionView::tr("Bad"), Tone::Bad};
    case Verdict::Skip:
        return {BisectionView::tr("Skipped"), Tone::Muted};
    default:
        return {trial.runs.isEmpty() ? BisectionView::tr("Building") : BisectionView::tr("Testing"), Tone::Busy};
    }
}

Tone bisectionTone(const Bisection& bisection)
{
    switch (bisection.state) {
    case Bisection::State::Running:
        return Tone::Busy;
    case Bisection::State::Found:
        return bisection.suspects.size() == 1 ? Tone::Good : Tone::Info;
    case Bisection::State::Stopped:
        return Tone::Muted;
    default:
        return Tone::Warning;
    }
}

BisectionView::BisectionView()
{
    m_title->setMinimumWidth(80);
    m_goodEnd->setMinimumWidth(80);
    m_finding->setReadOnly(true);
    m_finding->setFont(monospaceFont());
    m_finding->setAccessibleName(tr("The result, as text for a bug report"));
    auto* trials = new QWidget;
    makeColumn(trials, {{m_trials, 1}, makeRow({m_log, nullptr})}, QMargins(0, 6, 0, 0));
    auto* finding = new QWidget;
    makeColumn(finding, {m_finding}, QMargins(0, 6, 0, 0));
    m_tabs->addTab(trials, tr("Tried"));
    m_tabs->addTab(finding, tr("Report"));
    auto* range = new QVBoxLayout;
    range->setSpacing(0);
    addParts(range, {m_range, makeRow({m_goodEnd, nullptr, m_badEnd})});
    makeColumn(this, {makeRow({m_title, nullptr, m_delete, m_stop, m_continue, m_copy}), m_outcome, range, {m_tabs, 1}},
               QMargins(10, 0, 0, 0))
        ->setSpacing(10);

    connect(m_trials, &RowTable::activated, this, &BisectionView::openLog);
    connect(m_trials, &RowTable::selectedKeyChanged, this,
            [this] { m_log->setEnabled(m_lastJobs.contains(m_trials->selectedKey())); });
    connect(m_log, &QPushButton::clicked, this, &BisectionView::openLog);
    connect(m_continue, &QPushButton::clicked, this, [this] { Q_EMIT continueRequested(m_id); });
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_finding->toPlainText()); });
    connect(m_stop, &QPushButton::clicked, this, [this] {
        confirm(
            this, tr("Stop this bisect on %1?").arg(m_host),
            tr("Its build or run is cancelled, and its images are deleted. You keep the range that it has reached."),
            tr("Stop"), [this, id = m_id] { Q_EMIT stopRequested(id); });
    });
    connect(m_delete, &QPushButton::clicked, this, [this] {
        QCheckBox* jobs = makeCheckBox("withJobs", tr("Also its builds and runs, with their logs and outputs"), true);
        const auto withJobs = std::make_shared<bool>(true);
        connect(jobs, &QCheckBox::toggled, this, [withJobs](bool ticked) { *withJobs = ticked; });
        confirm(
            this, tr("Delete this bisect on %1?").arg(m_host), tr("Its result is lost."), tr("Delete"),
            [this, id = m_id, withJobs] { Q_EMIT deleteRequested(id, *withJobs); }, jobs);
    });
}

void BisectionView::showBisection(const Bisection& bisection, const JobBoard& jobs)
{
    const bool isAnother = std::exchange(m_id, bisection.id) != bisection.id;
    if (std::exchange(m_hasEnded, bisection.hasEnded()) != bisection.hasEnded() || isAnother) {
        m_tabs->setCurrentIndex(bisection.state == Bisection::State::Found ? 1 : 0);
    }
    m_host = bisection.request.host;
    m_title->setText(tr("What broke %1 on %2").arg(bisection.recipe, bisection.request.host));
    m_stop->setHidden(m_hasEnded);
    m_continue->setVisible(bisection.state == Bisection::State::Paused);
    m_delete->setVisible(m_hasEnded);
    m_copy->setVisible(m_hasEnded && !bisection.firstBad().isEmpty());
    m_range->showBisection(bisection);
    m_goodEnd->setText(tr("Good: %1").arg(bisection.history.earlier.name().section(':', -1)));
    m_badEnd->setText(tr("Bad: %1").arg(bisection.history.later.name().section(':', -1)));
    showOutcome(bisection);
    showTrials(bisection, jobs);
    if (const QString finding = reportBisection(bisection); finding != m_finding->toPlainText()) {
        m_finding->setPlainText(finding);
    }
}

void BisectionView::showOutcome(const Bisection& bisection)
{
    QString advice = bisection.advice;
    if (bisection.state == Bisection::State::Running) {
        advice = bisection.problem.isEmpty() ? tr("If you close Rockyard, the bisect continues when you open it again.")
                                             : bisection.problem + ' ' + advice;
    }
    const QStringList texts{summariseBisection(bisection),
                            (QStringList{advice} + bisection.warnings).join(' ').trimmed()};
    if (std::exchange(m_shownOutcome, texts) != texts) {
        m_outcome->showMessage(bisectionTone(bisection), texts[0], texts[1]);
    }
}

void BisectionView::showTrials(const Bisection& bisection, const JobBoard& jobs)
{
    const std::vector<Job> builds = jobs.jobsOf(buildKind);
    const std::vector<Job> runs = jobs.jobsOf(runKind);
    m_lastJobs.clear();
    std::vector<Row> rows;
    for (const Trial& trial : bisection.tried) {
        const std::vector<Job>& known = trial.runs.isEmpty() ? builds : runs;
        const QStringList ids = trial.builds + trial.runs;
        QString why = trial.reason;
        if (const auto job = std::ranges::find(known, ids.value(ids.size() - 1), &Job::id); job != known.end()) {
            m_lastJobs[trial.version] = *job;
            why = job->isRunning() && trial.verdict == Verdict::Open ? describeWork(*job, builds) : why;
        }
        rows.push_back(
            {trial.version, {{bisection.history.find(trial.version).describe().left(60)}, verdictCell(trial), {why}}});
    }
    m_trials->setRows(std::move(rows));
    m_log->setEnabled(m_lastJobs.contains(m_trials->selectedKey()));
}

void BisectionView::openLog()
{
    if (const auto job = m_lastJobs.find(m_trials->selectedKey()); job != m_lastJobs.end()) {
        Q_EMIT jobChosen(Job(job->second));
    }
}

} // namespace rockyard
