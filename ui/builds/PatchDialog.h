#pragma once

#include "core/builds/SourceEdits.h"
#include "ui/widgets/DiffView.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// Shows what was edited in the shell at a build's failure, and puts it into the recipe.
class PatchDialog : public FormDialog {
    Q_OBJECT
public:
    PatchDialog(Services& services, const QString& jobId, QWidget* parent);

Q_SIGNALS:
    void kept(const rockyard::Job& job, const QString& recipePath);

protected:
    void submit() override;

private:
    void showEdits();
    void showPatch();

    const Folders m_folders;
    Job m_job;
    SourceEdits m_edits;
    QLabel* m_place = makeParagraph(tr("Reading your edits…"), TextStyle::Muted);
    TickList* m_files = new TickList("editedFiles", tr("The edited files"), {tr("File"), QString()});
    DiffView* m_patch = new DiffView("patchText", tr("The patch"));
};

} // namespace rockyard
