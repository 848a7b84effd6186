#pragma once

#include "ui/builds/BisectionBoard.h"
#include "ui/builds/BisectionView.h"
#include "ui/builds/BuildDetails.h"
#include "ui/builds/BuildStarter.h"
#include "ui/builds/FailureOpener.h"
#include "ui/builds/JobBoard.h"
#include "ui/widgets/Preferences.h"
#include "ui/widgets/RowTable.h"

#include <QStackedWidget>

namespace rockyard {

class BuildsPage : public QWidget {
    Q_OBJECT
public:
    BuildsPage(Services& services, HostBoard& board, JobBoard& jobs, Launcher& launcher, Preferences& preferences);

    /// `notice` gets all news until it has started.
    void startBuild(const BuildRequest& request, Banner* notice) { m_starter->startBuild(request, notice); }
    void startFleetBuild(const BuildRequest& request, const QStringList& hosts);
    void startStarter(const QString& hostName, Banner* notice) { m_starter->startStarter(hostName, notice); }
    /// Offers the edits of the shell at that build's failure.
    void keepPatch(const QString& jobId) { m_failures->keepPatch(jobId); }
    void select(const QString& id);
    bool isStartingBuild() const { return m_starter->isBusy(); }

Q_SIGNALS:
    void started();
    void recipesRequested();
    void editRequested(const rockyard::Job& job);
    void recipeSaved(const QString& path);
    void runChosen(const rockyard::Job& job);

private:
    void takeJobs();
    void showRows();
    void showFirstRows(std::vector<Row> rows);
    void showSelected();
    void compare(const Job& job);
    void connectSearches();
    void offerBisection(const Job& bad, const std::optional<Job>& good);
    void showStarted(const Job& job);

    Services& m_services;
    JobBoard& m_board;
    Launcher& m_launcher;
    Preferences& m_preferences;
    BuildStarter* m_starter;
    std::vector<Job> m_jobs;
    QString m_toSelect; ///< Once it is among them.
    Banner* m_notice = new Banner("startNotice");
    QLineEdit* m_search = makeLineEdit("buildSearch", tr("Recipe, host, image or state"), tr("Search the builds"));
    QVBoxLayout* m_deliveries = new QVBoxLayout;
    QStackedWidget* m_content = new QStackedWidget;
    RowTable* m_table = new RowTable("buildTable", tr("Builds"), {tr("Recipe"), tr("Host"), tr("When")});
    StepList* m_steps = new StepList;
    BuildDetails* m_details;
    FailureOpener* m_failures;
    BisectionBoard* m_searches;
    BisectionView* m_searchView = new BisectionView;
    QStackedWidget* m_shown = new QStackedWidget;
};

} // namespace rockyard
