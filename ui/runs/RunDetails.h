#pragma once

#include "core/runs/Revisit.h"
#include "ui/builds/JobFollower.h"
#include "ui/hosts/HostBoard.h"
#include "ui/runs/OutputList.h"
#include "ui/runs/RunFacts.h"
#include "ui/runs/RunRows.h"
#include "ui/terminal/ContainerLinks.h"
#include "ui/terminal/TerminalTabs.h"
#include "ui/widgets/ElidedLabel.h"

namespace rockyard {

/// One run, or one of a sweep or of several hosts: its state, its facts, its outputs, its log, and what can be done.
class RunDetails : public QWidget {
    Q_OBJECT
public:
    /// `notice` gets the news of what the user starts here. The keys of `page` control the log.
    RunDetails(Services& services, const HostBoard& board, TerminalTabs& terminals, Banner& notice, QWidget* page);

    void showSubmission(const Submission& runs);
    /// Its title and its buttons.
    QWidget* header() const { return m_header; }

Q_SIGNALS:
    void jobChanged(const rockyard::Job& job);
    void jobsChanged();
    void fetchRequested(const std::vector<rockyard::Job>& runs, const QString& folder);
    void repeatRequested(const rockyard::RunRequest& request, bool editsFirst);

private:
    QPushButton* makeMoreButton();
    void showMembers(bool isAnother);
    void showJob(const Job& job);
    void showOutcome();
    void showFailedLine();
    void cancel(const std::vector<Job>& runs);
    void remove(const std::vector<Job>& runs);
    void repeat(CodeVersion version, bool editsFirst);
    void openShell();
    void fetch(const std::vector<Job>& runs, bool asksWhere);
    /// The shown run, with its parts on other hosts.
    std::vector<Job> team() const;

    Services& m_services;
    const HostBoard& m_board;
    TerminalTabs& m_terminals;
    Banner& m_notice;
    Submission m_runs;
    Job m_job;
    bool m_followsLead = true; ///< Until the user picks one of them.
    QStringList m_shownOutcome;
    QSet<QString> m_cancelling;
    Banner* m_outcome = new Banner("runOutcome");
    Banner* m_link = new Banner("runLink");
    QWidget* m_header;
    QLabel* m_title = new ElidedLabel({}, TextStyle::Heading);
    QPushButton* m_shell = makeButton("runShell", tr("Open a shell in it"), "terminal");
    QPushButton* m_fetch = makeButton("fetchOutputs", tr("Fetch outputs"), "save");
    QPushButton* m_cancel = makeDangerButton("cancelRun", tr("Cancel…"));
    QPushButton* m_again = makePrimaryButton("runAgain", tr("Run again"), "refresh");
    QList<QAction*> m_sweepActions;
    QAction* m_remove = nullptr;
    ContainerLinks* m_ports;
    QTabWidget* m_tabs = named("runTabs", new QTabWidget);
    QWidget* m_memberArea = new QWidget;
    RowTable* m_members = nullptr;
    RunFacts* m_facts = new RunFacts;
    OutputList* m_outputs;
    LogPanel* m_log = new LogPanel;
    JobFollower* m_follower;
};

} // namespace rockyard
