#pragma once

#include "core/builds/FailureShell.h"
#include "ui/builds/JobBoard.h"
#include "ui/terminal/TerminalTabs.h"

namespace rockyard {

/// Takes a failed build from the click to a shell in its state, and the edits made there into its recipe.
class FailureOpener : public QObject {
    Q_OBJECT
public:
    /// `notice` gets all news, and must outlive it.
    FailureOpener(Services& services, JobBoard& jobs, TerminalTabs& terminals, Banner& notice, QWidget* page);

    void open(const Job& job, Moment moment);
    void keepPatch(const QString& jobId);

Q_SIGNALS:
    void recipeSaved(const QString& path);
    void buildRequested(const rockyard::BuildRequest& request);

private:
    void makeAndOpen(const Job& job, Moment moment, const FailureState& state);
    void offerRetry(const Job& job, const QString& recipePath);

    Services& m_services;
    JobBoard& m_jobs;
    TerminalTabs& m_terminals;
    Banner& m_notice;
    QWidget* m_page;
    std::map<QString, Task> m_tasks; ///< By the container that each leads to.
};

} // namespace rockyard
