#pragma once

#include "core/builds/Gates.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// Takes a build from the click to a job on its host, with the questions on the way.
class BuildStarter : public QObject {
    Q_OBJECT
public:
    BuildStarter(Services& services, const HostBoard& board, QWidget* page);

    /// `notice` gets all news until it has started.
    void startBuild(const BuildRequest& request, Banner* notice);
    void startStarter(const QString& hostName, Banner* notice);
    /// True while a build has not reached its host, so that quitting would drop it.
    bool isBusy() const { return !m_preparations.empty() || m_starting > 0; }

Q_SIGNALS:
    void started(const rockyard::Job& job);

private:
    void submit(const BuildRequest& request, Banner* notice);
    void showGate(const BuildGate& gate, const BuildRequest& request, Banner* notice);
    void showForecast(BuildRequest request, const PreparedBuild& build, Banner* notice);
    void offerDiskSpace(const Error& problem, const QString& hostName, const std::optional<PreparedBuild>& anyway,
                        Banner* notice);
    void start(const PreparedBuild& build, Banner* notice);

    Services& m_services;
    const HostBoard& m_board;
    QWidget* m_page;
    std::map<QStringList, Task> m_preparations; ///< By host and recipe.
    int m_starting = 0;
};

} // namespace rockyard
