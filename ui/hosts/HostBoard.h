#pragma once

#include "core/base/Task.h"
#include "core/probe/Probe.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <deque>
#include <future>

namespace rockyard {

/// One GPU's recent use, the oldest first, each from 0 to 1.
struct UseSample {
    float busy = 0;
    float memory = 0;
};
using UseHistory = std::deque<UseSample>;
inline constexpr std::size_t useHistoryLength = 40;
void addSample(UseHistory& history, const GpuUse& now, const Gpu& gpu);

/// The inventory with what is known of each host, kept fresh for every page to show.
class HostBoard : public QObject {
    Q_OBJECT
public:
    struct Entry {
        Host host;
        ProbeResult result;
        std::map<QString, UseHistory> history; ///< By PCI address.
        bool probing = false;
        bool sampling = false;
        int failures = 0;
        Clock::time_point heardAt;
        quint64 probeNumber = 0; ///< Answers to earlier probes are dropped.
        quint64 revision = 0;    ///< Changes with anything above that is shown.

        bool isReady() const { return result.facts && result.facts->engine; }
    };
    enum class Polling { Off, Slow, Fast };

    explicit HostBoard(Services& services);

    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry* find(const QString& name) const;
    QStringList namesOf(const std::function<bool(const Entry&)>& wanted) const;

    /// Reads the inventory again, and probes the hosts that are new or changed.
    void reload();
    void probe(const QStringList& names);
    /// Logs in afresh, since a change of groups on the host reaches only new logins.
    void reconnect(const QStringList& names);
    void probeAll();
    /// After a login to `name`: other hosts may have waited for the same key or jump host.
    void probeAfterLogin(const QString& name);
    /// A login that the user attends has come to this question.
    void recordQuestion(const QString& name, const LoginQuestion& question);
    void recordCluster(const QString& name, const Cluster& cluster);

    /// `watched` is the host whose GPUs are on the screen.
    void setPolling(Polling polling, const QString& watched);

Q_SIGNALS:
    /// News from hosts comes in batches, so that a thousand answers don't mean a thousand repaints.
    void changed();
    void hostsAnswered(const QStringList& names);
    void inventoryRead();
    /// By this program or another. At most five times a second.
    void databaseChanged();
    void inventoryFailed(const rockyard::Error& error);

private:
    Entry* entryOf(const QString& name);
    void takeInventory(const std::vector<Host>& hosts);
    void rereadAfterOutsideChange();
    void startProbes();
    void record(const ProbeResult& result, quint64 probeNumber);
    void recordUse(Entry& entry, const LiveUse& use);
    void checkHosts();
    void sample(const std::vector<Entry*>& due);
    void touch(Entry& entry);

    Services& m_services;
    std::vector<Entry> m_entries;
    QHash<QString, std::size_t> m_places;
    QStringList m_toProbe;
    QStringList m_toDisconnect;
    QStringList m_answered;
    quint64 m_counter = 0;
    Polling m_polling = Polling::Off;
    QString m_watched;
    std::future<std::vector<Host>> m_firstReading; ///< It runs while the window is being made.
    Task m_rereading;
    QFileSystemWatcher m_databaseWatch;
    QTimer m_rereadDelay;
    QTimer m_probeDelay;
    QTimer m_newsDelay;
    QTimer m_pulse;
};

} // namespace rockyard
