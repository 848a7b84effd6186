#include "ui/builds/BuildReport.h"

#include "core/backends/Scheduler.h"
#include "core/base/Text.h"
#include "core/builds/FailureShell.h"

namespace rockyard {
namespace {

Tone checkTone(const QString& state)
{
    static const QMap<QString, Tone> tones{{"passed", Tone::Good}, {"failed", Tone::Bad}, {"pending", Tone::Busy}};
    return tones.value(state, Tone::Muted);
}

} // namespace

Tone jobTone(JobState state)
{
    switch (state) {
    case JobState::Running:
        return Tone::Busy;
    case JobState::Succeeded:
        return Tone::Good;
    case JobState::Failed:
        return Tone::Bad;
    case JobState::Cancelled:
        return Tone::Muted;
    case JobState::Interrupted:
        break;
    }
    return Tone::Warning;
}

BuildReport::BuildReport(QWidget* changes)
{
    setObjectName("buildReport");
    auto* details = new QWidget;
    QVBoxLayout* layout = makeColumn(details, {changes, m_facts});
    layout->setSpacing(10);
    layout->addStretch();
    m_details = makeScrolling(details);
    makeColumn(this, {m_outcome, m_details})->setSpacing(8);
    m_facts->setVerticalSpacing(5);
    m_facts->setHorizontalSpacing(14);
    m_facts->setColumnStretch(1, 1);
}

bool BuildReport::showJob(const Job& job, const Progress& progress)
{
    const Facts facts{job.id, job.state, job.build, job.warnings, schedulerOf(job).describeAllocation(job)};
    const bool factsAreNew = std::exchange(m_shownFacts, facts) != facts;
    if (factsAreNew) {
        showFacts(job);
    }
    return showOutcome(job, progress) || factsAreNew;
}

void BuildReport::fitInto(int room)
{
    const int line = fontMetrics().lineSpacing();
    // The log opens at the lines that it quotes.
    m_outcome->setDetailShown(true);
    m_outcome->setDetailShown(m_outcome->heightForWidth(width()) <= room || !m_quotesLog);
    const int outcome = std::max(m_outcome->heightForWidth(width()), 0);
    const int left = room - outcome - layout()->spacing();
    m_details->widget()->layout()->activate();
    const int details = left < 3 * line ? 0 : std::clamp(m_details->widget()->heightForWidth(width()), 0, left);
    m_details->setVisible(details > 0);
    m_details->setFixedHeight(details);
    setFixedHeight(outcome + (details > 0 ? details + layout()->spacing() : 0));
}

void BuildReport::showFacts(const Job& job)
{
    clearLayout(m_facts);
    m_rows = 0;
    m_lastHeading.clear();
    addRow(tr("Base"), Tone::Plain, job.build.lock.base, job.build.lock.baseId.left(12));
    if (!job.build.lock.targets.isEmpty()) {
        addRow(tr("GPU targets"), Tone::Plain, job.build.lock.targets.join(", "));
    }
    for (const ComponentReport& component : job.build.components) {
        addRow(tr("Components"), Tone::Plain,
               component.name + ' ' +
                   (component.version == component.commit ? component.installed : component.describeVersion()),
               component.describeOrigin());
    }
    const bool hasImageToCheck = job.isRunning() || !job.build.imageId.isEmpty();
    for (const CheckReport& check : hasImageToCheck ? job.build.checks : std::vector<CheckReport>()) {
        addRow(tr("Checks"), checkTone(check.state),
               check.state == "skipped" ? tr("Skipped the check \"%1\"").arg(check.title) : check.title);
    }
    for (const QString& warning : job.warnings) {
        addRow(tr("Warnings"), Tone::Warning, warning);
    }
    addRow(tr("Build id"), Tone::Plain, job.id);
    if (const Scheduler& scheduler = schedulerOf(job); scheduler.allocates() && !job.isQueued()) {
        addRow(scheduler.name(), Tone::Plain, scheduler.describeAllocation(job));
    }
}

bool BuildReport::showOutcome(const Job& job, const Progress& progress)
{
    const Diagnosis diagnosis = job.diagnosis.value_or(Diagnosis());
    QStringList texts{tr("Cancelled after %1").arg(formatDuration(job.seconds()))};
    if (job.diagnosis) {
        texts = {diagnosis.summary, diagnosis.advice, diagnosis.excerpt};
    } else if (job.awaitsDiagnosis()) {
        texts = {tr("The build failed."), tr("Its log is being read for the cause…")};
    } else if (job.isQueued()) {
        texts = {schedulerOf(job).describeWait(job),
                 schedulerOf(job).allocates()
                     ? tr("It keeps its place if you close Rockyard.")
                     : tr("Builds that compile take turns, so that each has the host's memory and processors.")};
    } else if (job.isRunning()) {
        texts = {tr("Building %1").arg(job.build.image),
                 tr("%1. It goes on if you close Rockyard.").arg(progress.describe())};
    } else if (job.state == JobState::Succeeded) {
        texts = {tr("Built %1 in %2").arg(job.build.image, formatDuration(job.seconds())) +
                 (job.build.imageBytes > 0 ? QString(" (%1)").arg(formatBytes(job.build.imageBytes)) : QString())};
    }
    if (const QStringList shown = texts + QStringList{job.id}; std::exchange(m_shownOutcome, shown) == shown) {
        return false;
    }
    m_quotesLog = diagnosis.row >= 0;
    m_outcome->showMessage(jobTone(job.state), texts[0], texts.value(1), texts.value(2));
    if (job.isQueued() && !schedulerOf(job).allocates()) {
        m_outcome->addButton("startNow", tr("Start now"), this, &BuildReport::startRequested);
    } else if (diagnosis.fix == freeSpaceFix) {
        m_outcome->addButton("freeSpace", tr("Free disk space…"), this, &BuildReport::spaceRequested);
    } else if (diagnosis.row >= 0) {
        m_outcome->addButton("showInLog", tr("Show in the log"), this, &BuildReport::failedLineRequested);
    }
    if (hasFailureShell(job)) {
        m_outcome->addButton("failureShell", tr("Shell at the failure"), this, &BuildReport::shellRequested);
    }
    if (job.state == JobState::Failed && job.diagnosis && job.partOf.isEmpty() && diagnosis.fix.isEmpty()) {
        m_outcome->addButton("findCause", tr("Find what broke it…"), this, &BuildReport::bisectionRequested);
    }
    return true;
}

void BuildReport::addRow(const QString& heading, Tone state, const QString& text, const QString& code)
{
    if (std::exchange(m_lastHeading, heading) != heading) {
        QLabel* label = makeLabel(heading, TextStyle::Muted);
        m_facts->addWidget(label, m_rows, 0, Qt::AlignTop);
        label->show();
    }
    QHBoxLayout* line = makeRow({});
    if (state != Tone::Plain) {
        line->addWidget(new IconView(fontMetrics().height(), toneIcon(state)), 0, Qt::AlignTop);
    }
    if (code.isEmpty()) {
        line->addWidget(makeParagraph(text), 1);
    } else {
        line->addWidget(makeLabel(text));
        line->addWidget(makeParagraph(code, TextStyle::Code), 1);
    }
    auto* holder = new QWidget;
    holder->setLayout(line);
    m_facts->addWidget(holder, m_rows++, 1);
    holder->show(); // Until then it has no height, and the details would stay hidden for being empty.
}

} // namespace rockyard
