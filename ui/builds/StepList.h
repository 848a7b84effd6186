#pragma once

#include "core/logs/LogFile.h"

#include <QTreeWidget>

namespace rockyard {

/// A build's steps by component, with their states and times. The first row stands for the whole log.
class StepList : public QTreeWidget {
    Q_OBJECT
public:
    StepList();
    /// Keeps the selection while the job is the same.
    void showJob(const Job& job);
    void selectStep(int index);
    void announceChoice();

Q_SIGNALS:
    void stepsChosen(const rockyard::StepSet& steps);

private:
    void addItems(const Job& job);
    void showGroup(QTreeWidgetItem* group, const Job& job);

    QString m_jobId;
    std::map<const QTreeWidgetItem*, StepSet> m_stepsOf;
    std::map<int, QTreeWidgetItem*> m_itemOf;
    std::map<const QTreeWidgetItem*, StepState> m_shownStates;
};

} // namespace rockyard
