#include "ui/builds/BuildReport.h"

#include "core/base/Text.h"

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

BuildReport::BuildReport()
{
    setObjectName("buildReport");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_outcome);
    layout->addLayout(m_facts);
    layout->addStretch();
    m_facts->setVerticalSpacing(5);
    m_facts->setHorizontalSpacing(14);
    m_facts->setColumnStretch(1, 1);
}

void BuildReport::showJob(const Job& job)
{
    showOutcome(job);
    clearLayout(m_facts);
    m_rows = 0;
    m_lastHeading.clear();
    if (!job.lock.targets.isEmpty()) {
        addRow(tr("Built for"), Tone::Plain, job.lock.targets.join(", "));
    }
    for (const ComponentReport& component : job.components) {
        addRow(tr("Components"), Tone::Plain, component.name + ' ' + component.describeVersion(), component.commit);
    }
    const bool hasImageToCheck = job.isRunning() || !job.imageId.isEmpty();
    for (const CheckReport& check : hasImageToCheck ? job.checks : std::vector<CheckReport>()) {
        addRow(tr("Checks"), checkTone(check.state),
               check.state == "skipped" ? tr("Skipped the check \"%1\"").arg(check.title) : check.title);
    }
    for (const QString& warning : job.warnings) {
        addRow(tr("Warnings"), Tone::Warning, warning);
    }
}

void BuildReport::showOutcome(const Job& job)
{
    const Tone tone = jobTone(job.state);
    if (job.diagnosis) {
        m_outcome->showMessage(tone, job.diagnosis->summary, job.diagnosis->advice, job.diagnosis->excerpt);
    } else if (job.isRunning()) {
        m_outcome->showMessage(tone, tr("Building %1").arg(job.image),
                               tr("It runs on the host, and goes on if you close Rockyard."));
    } else if (job.state == JobState::Succeeded) {
        m_outcome->showMessage(tone, tr("Built %1 in %2").arg(job.image, formatDuration(job.seconds())));
    } else {
        m_outcome->showMessage(tone, tr("Cancelled after %1").arg(formatDuration(job.seconds())));
    }
}

void BuildReport::addRow(const QString& heading, Tone state, const QString& text, const QString& code)
{
    if (std::exchange(m_lastHeading, heading) != heading) {
        m_facts->addWidget(makeLabel(heading, TextStyle::Muted), m_rows, 0, Qt::AlignTop);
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
}

} // namespace rockyard
