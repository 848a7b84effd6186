#include "ui/builds/PatchDialog.h"

#include "core/jobs/JobLog.h"
#include "core/jobs/Jobs.h"

namespace rockyard {

PatchDialog::PatchDialog(Services& services, const QString& jobId, QWidget* parent)
    : FormDialog(tr("Keep your edits as a patch"), tr("Add it to the recipe"), parent), m_folders(services.folders)
{
    m_files->setMaximumHeight(fontMetrics().height() * 9);
    setBody({m_place, m_files, m_patch}, m_patch);
    setReady(false);
    resize(fontMetrics().averageCharWidth() * 110, fontMetrics().height() * 36);
    connect(m_files, &QTreeWidget::itemChanged, this, &PatchDialog::showPatch);
    startTask(
        this,
        [&services, jobId](const TaskContext& task) {
            const Job job = withDiagnosis(services, findJob(services, jobId, task.stop()), task.stop());
            return std::pair(job, readSourceEdits(services, job, task.stop()));
        },
        [this](const std::pair<Job, SourceEdits>& found) {
            std::tie(m_job, m_edits) = found;
            showEdits();
        },
        [this](const Error& error) {
            for (QWidget* part : std::initializer_list<QWidget*>{m_place, m_files, m_patch}) {
                part->hide();
            }
            showProblem(error);
            adjustSize();
        });
}

void PatchDialog::showEdits()
{
    QString place = tr("It is saved as %1, and applied to %2 in each build of %3.")
                        .arg(m_edits.patchPath, m_edits.component, m_job.build.lock.recipe);
    if (!m_edits.leftOut.isEmpty()) {
        place += tr(" These are left out, since the build made them or they are no text: %1.")
                     .arg(m_edits.leftOut.join(", "));
    }
    m_place->setText(place);
    for (const SourceEdit& edit : m_edits.files) {
        auto* item = new QTreeWidgetItem(
            m_files, {edit.path, edit.isNew ? tr("New. Tick it if it is yours, and not the build's.") : QString()});
        item->setCheckState(0, edit.isNew ? Qt::Unchecked : Qt::Checked);
    }
    m_files->fitColumns();
    showPatch();
}

void PatchDialog::showPatch()
{
    const QString patch = m_edits.patchOf(m_files->tickedNames());
    m_patch->setPlainText(patch);
    setReady(!patch.isEmpty());
}

void PatchDialog::submit()
{
    finishInTask([folders = m_folders, job = m_job, edits = m_edits,
                  paths = m_files->tickedNames()](const TaskContext&) { keepAsPatch(folders, job, edits, paths); },
                 [this] { Q_EMIT kept(m_job, m_edits.recipePath); });
}

} // namespace rockyard
