#pragma once

#include "core/inventory/Services.h"
#include "ui/builds/LogPanel.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// Keeps a panel filled with one job's log, and tells of the job's changes. Trouble goes to the banner.
class JobFollower : public QObject {
    Q_OBJECT
public:
    JobFollower(Services& services, LogPanel& log, Banner& notice, QObject* parent);

    void follow(const Job& job);

Q_SIGNALS:
    void jobChanged(const rockyard::Job& job);
    void logOpened();
    /// All of it is there, and the job has its diagnosis.
    void logEnded();

private:
    void followLog(const Job& job);
    void showLink(const std::optional<Error>& problem);

    Services& m_services;
    LogPanel& m_log;
    Banner& m_notice;
    Task m_follower;
    Task m_watcher;
    Task m_endFetcher;
};

} // namespace rockyard
