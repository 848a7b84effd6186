#pragma once

#include "core/model/Job.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/RowTable.h"

#include <QDialog>

namespace rockyard {

class CompareDialog : public QDialog {
    Q_OBJECT
public:
    /// `others` has the newest first, and at least one.
    CompareDialog(Job job, std::vector<Job> others, QWidget* parent);

private:
    void showComparison();

    Job m_job;
    std::vector<Job> m_others;
    QComboBox* m_choice = makeComboBox("otherBuild", tr("The other build"));
    QCheckBox* m_onlyDifferences = makeCheckBox("onlyDifferences", tr("Only what differs"));
    RowTable* m_table = new RowTable("comparison", tr("Differences"), {QString(), tr("This build"), tr("The other")});
};

} // namespace rockyard
