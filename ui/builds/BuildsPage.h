#pragma once

#include "ui/builds/BuildDetails.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/RowTable.h"

#include <QSet>
#include <QStackedWidget>

namespace rockyard {

class BuildsPage : public QWidget {
    Q_OBJECT
public:
    BuildsPage(Services& services, HostBoard& board);

    /// `notice` gets all news until it has started.
    void startBuild(const BuildRequest& request, Banner* notice);
    void startStarter(const QString& hostName);

Q_SIGNALS:
    void started();
    void recipesRequested();
    void editRequested(const rockyard::Job& job);
    void shellRequested(const rockyard::ShellTarget& target);

private:
    /// Core records what it learns in the database, so that is where the rows come from.
    void showStoredJobs();
    void showSelected();
    void submit(const BuildRequest& request, Banner* notice);
    void start(const PreparedBuild& build, Banner* notice);
    void readHosts(QStringList names);
    void pollRunningJobs();

    Services& m_services;
    HostBoard& m_board;
    std::vector<Job> m_jobs;
    Task m_preparation;
    QSet<QString> m_hostsBeingRead;
    QSet<QString> m_hostsThatRefuse;
    QTimer* m_redraw = new QTimer(this);
    Banner* m_notice = new Banner("startNotice");
    QStackedWidget* m_content = new QStackedWidget;
    RowTable* m_table = new RowTable("buildTable", {tr("Recipe"), tr("Host"), tr("Started")});
    BuildDetails* m_details;
};

} // namespace rockyard
