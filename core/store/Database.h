#pragma once

#include "core/base/Error.h"
#include "core/model/Job.h"
#include "core/model/LaunchRequest.h"
#include "core/store/HostTable.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace rockyard {

/// The inventory, the last known state of each job, and launch profiles, in SQLite. Any thread or process may use it at
/// any time.
class Database {
public:
    /// Creates or migrates the file. One from a newer release is refused untouched, and a damaged one is set aside.
    explicit Database(const QString& folder);

    const QString& path() const { return m_path; }
    /// Says so if this start has set a damaged one aside, or has filled an empty one from the inventory's copy.
    std::optional<Error> damageNotice() const;

    /// `local` first, then by name.
    std::vector<Host> hosts() const;
    std::optional<Host> host(const QString& name) const;
    /// No other writer comes between its reads and its writes. If it throws, nothing changes.
    void changeHosts(const std::function<void(HostTable&)>& edit) const;

    /// By host, the fingerprint of the key that it last took.
    std::map<QString, QString> keysTaken() const;
    void saveKeysTaken(std::map<QString, QString> keys) const;

    /// Newest first.
    std::vector<Job> jobs() const;
    /// The same, but a build has only its id, host, state, place in a queue, recipe's name and image.
    std::vector<Job> briefJobs() const;
    /// Those that have ended, and of which their host has nothing more to tell.
    QStringList settledJobIds(const QString& hostName) const;
    /// Oldest first.
    std::vector<Job> runningJobs(const QString& hostName) const;
    QStringList jobIds() const;
    QStringList jobIds(const QString& hostName, bool onlyRunning) const;
    bool hasRunningJobs() const;
    std::optional<Job> job(const QString& id) const;
    /// A finished job is never set back to running by a slower reader. Where two hosts are one login, a job stays with
    /// the first.
    void saveJob(const Job& job) const;
    /// The same for several, in one transaction.
    void saveJobs(const std::vector<Job>& jobs) const;
    void removeJob(const QString& id) const;

    /// The one saved last comes first.
    std::vector<LaunchProfile> profiles() const;
    void saveProfile(const LaunchProfile& profile) const;
    void removeProfile(const LaunchProfile& profile) const;

    QString setting(const QString& name) const;
    void saveSetting(const QString& name, const QString& value) const;

private:
    void migrate();
    /// In one transaction, for what the inventory's copy holds too.
    void change(const std::function<void(SqlSession&)>& write) const;
    void setAsideIfDamaged();

    QString m_path;
    QString m_copyPath;
    QString m_damagedCopy;
    bool m_wasRestored = false;
};

} // namespace rockyard
