#pragma once

#include "core/jobs/Jobs.h"
#include "ui/hosts/HostBoard.h"

#include <QSet>

namespace rockyard {

/// The builds and runs of all hosts, kept fresh for the pages that show them.
class JobBoard : public QObject {
    Q_OBJECT
public:
    JobBoard(Services& services, HostBoard& hosts, QObject* parent);

    bool isRead() const { return m_isRead; }
    /// Newest first.
    std::vector<Job> jobsOf(const QString& kind) const;

    /// Core records what it learns in the database, so that is where they come from.
    void reload();
    /// News from whoever follows one, or has just started it.
    void take(const Job& job);

Q_SIGNALS:
    void changed();
    /// It was running when it was last shown. Comes after `changed`.
    void ended(const rockyard::Job& job);
    void failed(const rockyard::Error& error);

private:
    void reloadWithin(int milliseconds);
    void takeStored(std::vector<Job> jobs);
    void announce(const std::vector<Job>& finished);
    void readHosts(QStringList names, JobScope scope);
    void poll();
    void stopPartners();
    bool mayAsk(const QString& name) const;

    Services& m_services;
    HostBoard& m_hosts;
    std::vector<Job> m_jobs;
    bool m_isRead = false;
    bool m_isReading = false;
    bool m_isOutdated = false;
    bool m_isStoppingPartners = false;
    QSet<QString> m_hostsBeingRead;
    QSet<QString> m_hostsThatRefuse;
    QTimer* m_reloadDelay = new QTimer(this);
};

} // namespace rockyard
