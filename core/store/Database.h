#pragma once

#include "core/model/Host.h"
#include "core/model/Job.h"

#include <QVariantList>

#include <optional>
#include <vector>

namespace rockyard {

/// The inventory and the last known state of each job, in SQLite. Any thread or process may use it at any time.
class Database {
public:
    /// Creates or migrates the file. One from a newer release is refused untouched.
    explicit Database(const QString& folder);

    /// `local` first, then by name.
    std::vector<Host> hosts() const;
    /// False if the name is taken.
    bool insertHost(const Host& host) const;
    void updateHost(const Host& host) const;
    /// Forgets its jobs too. They stay on the host.
    void removeHost(const QString& name) const;

    /// Newest first.
    std::vector<Job> jobs() const;
    std::optional<Job> job(const QString& id) const;
    /// A finished job is never set back to running by a slower reader. Where two hosts are one login, a job stays with
    /// the first.
    void saveJob(const Job& job) const;
    void removeJob(const QString& id) const;

private:
    QString m_path;
};

} // namespace rockyard
