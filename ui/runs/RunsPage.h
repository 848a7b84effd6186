#pragma once

#include "ui/builds/JobBoard.h"
#include "ui/runs/RunDetails.h"

#include <QStackedWidget>

namespace rockyard {

/// The queued, running and ended runs of all hosts.
class RunsPage : public QWidget {
    Q_OBJECT
public:
    RunsPage(Services& services, HostBoard& hosts, JobBoard& jobs, TerminalTabs& terminals, Preferences& preferences);

    void openSheet(const RunRequest& start, const QStringList& unsavedVariables = {});
    bool isSubmitting() const { return m_submitting > 0; }

    void reveal(const Job& run);

Q_SIGNALS:
    void submitted();
    void newRunRequested(const QString& hostName);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QPushButton* makeNewRunButton(const QString& objectName, bool primary);
    void submit(const RunRequest& request);
    void showRuns();
    void showSelected();
    void announceEnd(const Job& job);
    const Submission* find(const QString& id) const;

    Services& m_services;
    HostBoard& m_hosts;
    JobBoard& m_jobs;
    Preferences& m_preferences;
    std::vector<Submission> m_submissions;
    std::map<QString, RunRequest> m_lastRuns; ///< By host. Only in memory, since they hold the values of variables.
    QString m_toSelect;                       ///< Once it is among them.
    QSet<QString> m_announced;
    int m_submitting = 0;
    bool m_hasChosenMeanwhile = false;
    Banner* m_notice = new Banner("runNotice");
    QLineEdit* m_search = makeLineEdit("runSearch", tr("Command, host or state"), tr("Search the runs"));
    QStackedWidget* m_content = new QStackedWidget;
    RowTable* m_table = new RowTable("runTable", tr("Runs"), submissionHeadings());
    RunDetails* m_details;
};

} // namespace rockyard
