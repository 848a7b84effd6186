#pragma once

#include "core/base/Task.h"
#include "core/inventory/Services.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DiffView.h"
#include "ui/widgets/RowTable.h"

#include <QDialog>

namespace rockyard {

class CompareDialog : public QDialog {
    Q_OBJECT
public:
    /// `others` has the newest first, and at least one.
    CompareDialog(Services& services, Job job, std::vector<Job> others, QWidget* parent);

Q_SIGNALS:
    void bisectionRequested(const rockyard::Job& earlier, const rockyard::Job& later);

private:
    void showComparison();
    void showChanges();
    /// The earlier first.
    std::pair<Job, Job> bothJobs() const;

    Services& m_services;
    Task m_reading;
    Job m_job;
    std::vector<Job> m_others;
    QComboBox* m_choice = makeComboBox("otherBuild", tr("The other build"));
    QCheckBox* m_onlyDifferences = makeCheckBox("onlyDifferences", tr("Only what differs"));
    DiffView* m_changes = new DiffView("allChanges", tr("What changed from the earlier build to the later"));
    RowTable* m_table = new RowTable("comparison", tr("Differences"), {QString(), tr("This build"), tr("The other")});
};

} // namespace rockyard
