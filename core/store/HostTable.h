#pragma once

#include "core/model/Host.h"

#include <QVariantList>

#include <optional>
#include <vector>

namespace rockyard {

class SqlSession;

struct RemovedHosts {
    std::vector<Host> hosts;
    std::vector<QVariantList> jobs; ///< Their rows, as stored.
    std::vector<QVariantList> profiles;

    /// A sentence to follow another, or nothing.
    QString describeProfiles() const;
};

/// The hosts within one session of the database. Names match in any letter case.
class HostTable {
public:
    explicit HostTable(SqlSession& sql) : m_sql(sql) {}

    /// `local` first, then by name.
    std::vector<Host> all() const;
    std::optional<Host> find(const QString& name) const;
    void insert(const Host& host);
    /// A new name takes the host's jobs and profiles along.
    void update(const QString& name, const Host& host);
    /// Forgets their profiles and jobs too. The jobs stay on the hosts.
    RemovedHosts remove(const QStringList& names);
    void restore(const RemovedHosts& removed);

private:
    SqlSession& m_sql;
};

} // namespace rockyard
