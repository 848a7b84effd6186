#include "ui/runs/RunFacts.h"

#include "core/backends/Scheduler.h"
#include "core/runs/RunRequest.h"
#include "core/runs/RunStatus.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {
namespace {

std::vector<std::pair<QString, QString>> factsOfRun(const Job& job)
{
    constexpr qsizetype mostChanges = 8;
    const RunRecord& run = job.run;
    QStringList changes = run.code.value_or(RunCode()).changes;
    changes = changes.size() > mostChanges ? changes.mid(0, mostChanges) << "…" : changes;
    const auto when = [](const QDateTime& time) { return time.isValid() ? dateCell(time).text : QString(); };
    return {
        {RunFacts::tr("Command"), describeCommand(run)},
        {RunFacts::tr("With"), describeValues(run.varied)},
        {RunFacts::tr("Host"), joinFacts({job.host, schedulerOf(job).describeAllocation(job), describeRunGpus(job)})},
        {RunFacts::tr("Image"), joinFacts({run.image, QString(run.imageId).remove("sha256:").left(12)})},
        {RunFacts::tr("Code"), (QStringList{describeCode(job)} + changes).join('\n')},
        {RunFacts::tr("Started"), when(run.beganAt)},
        {RunFacts::tr("Ended"), when(job.finishedAt)},
        {RunFacts::tr("Exit status"), run.exitStatus ? QString::number(*run.exitStatus) : QString()},
        {RunFacts::tr("Notes"), notesOnRun(job).join("\n\n")},
        {RunFacts::tr("Id"), job.id}};
}

} // namespace

RunFacts::RunFacts()
{
    setObjectName("runFacts");
    m_form->setHorizontalSpacing(14);
    m_form->setVerticalSpacing(5);
    for (const auto& [title, text] : factsOfRun({})) {
        m_form->addRow(makeLabel(title, TextStyle::Muted), m_values.emplace_back(makeParagraph()));
        // A long word must not widen the page.
        m_values.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_values.back()->setWordWrap(true);
    }
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    makeColumn(this, {m_plot, m_use, m_form}, QMargins(0, 6, 6, 0))->addStretch();
}

void RunFacts::showJob(const Job& job)
{
    m_plot->showUse(job.run.use);
    m_plot->setHidden(job.run.use.empty());
    setOptionalText(m_use, summariseUse(job.run.use));
    int row = 0;
    for (const auto& [title, text] : factsOfRun(job)) {
        m_values[row]->setText(text);
        m_form->setRowVisible(row++, !text.isEmpty());
    }
}

} // namespace rockyard
