#include "core/store/HostTable.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/store/SqlSession.h"

namespace rockyard {
namespace {

constexpr const char* hostColumns =
    "name, address, port, user, key_file, engine, tags, jump, sudo, note, "
    "reserved_until, builds_at_once, keep_days, job_folder, host_network, slurm, slurm_defaults";
constexpr const char* hostPlaceholders = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?";

QVariantList hostValues(const Host& host)
{
    const QVariant end = host.reservedUntil.isValid() ? host.reservedUntil.toSecsSinceEpoch() : QVariant();
    return {host.name,
            host.address,
            host.port,
            host.user,
            host.keyFile,
            host.engine,
            jsonText(host.tags),
            host.jump,
            host.sudo,
            host.note,
            end,
            host.buildsAtOnce,
            host.keepDays,
            host.jobFolder,
            host.hostNetwork,
            host.slurm,
            host.slurm ? host.slurmDefaults.toText() : QString()};
}

Host hostOf(const QSqlRecord& row)
{
    const auto text = [&row](int column) { return row.value(column).toString(); };
    return {text(0),
            text(1),
            row.value(2).toInt(),
            text(3),
            text(4),
            text(5),
            fromJson<QStringList>(parseJson(text(6))).value_or(QStringList()),
            text(7),
            row.value(8).toBool(),
            text(9),
            row.isNull(10) ? QDateTime() : QDateTime::fromSecsSinceEpoch(row.value(10).toLongLong()).toUTC(),
            row.value(11).toInt(),
            row.value(12).toInt(),
            text(13),
            row.value(14).toBool(),
            row.value(15).toBool(),
            SlurmRequest::fromText(text(16)).value_or(SlurmRequest())};
}

} // namespace

QString RemovedHosts::describeProfiles() const
{
    QStringList names;
    std::ranges::transform(profiles, std::back_inserter(names),
                           [](const QVariantList& row) { return row[1].toString(); });
    names.removeDuplicates();
    return names.isEmpty() ? QString() : ' ' + tr("These launch profiles were removed too: %1.").arg(names.join(", "));
}

std::vector<Host> HostTable::all() const
{
    std::vector<Host> found;
    std::ranges::transform(m_sql.run(QString("SELECT %1 FROM hosts ORDER BY name").arg(hostColumns)),
                           std::back_inserter(found), hostOf);
    std::ranges::stable_sort(found, [](const Host& first, const Host& second) {
        return !second.isLocal() && (first.isLocal() || naturallyBefore(first.name, second.name));
    });
    return found;
}

std::optional<Host> HostTable::find(const QString& name) const
{
    const std::vector<QSqlRecord> rows =
        m_sql.run(QString("SELECT %1 FROM hosts WHERE name = ?").arg(hostColumns), {name});
    return rows.empty() ? std::nullopt : std::optional(hostOf(rows.front()));
}

void HostTable::insert(const Host& host)
{
    m_sql.run(QString("INSERT INTO hosts (%1) VALUES (%2)").arg(hostColumns, hostPlaceholders), hostValues(host));
}

void HostTable::update(const QString& name, const Host& host)
{
    m_sql.run(QString("UPDATE hosts SET (%1) = (%2) WHERE name = ?").arg(hostColumns, hostPlaceholders),
              hostValues(host) << name);
    if (host.name != name) {
        m_sql.run("UPDATE jobs SET host = ? WHERE host = ?", {host.name, name});
        m_sql.run("UPDATE profiles SET host = ? WHERE host = ?", {host.name, name});
    }
}

RemovedHosts HostTable::remove(const QStringList& names)
{
    RemovedHosts removed;
    for (const QString& name : names) {
        if (const std::optional<Host> host = find(name)) {
            removed.hosts.push_back(*host);
            for (const QSqlRecord& job :
                 m_sql.run("SELECT id, host, running, record FROM jobs WHERE host = ?", {host->name})) {
                removed.jobs.push_back({job.value(0), job.value(1), job.value(2), job.value(3)});
            }
            for (const QSqlRecord& profile :
                 m_sql.run("SELECT host, name, record FROM profiles WHERE host = ? ORDER BY rowid", {host->name})) {
                removed.profiles.push_back({profile.value(0), profile.value(1), profile.value(2)});
            }
            m_sql.run("DELETE FROM profiles WHERE host = ?", {host->name});
            m_sql.run("DELETE FROM jobs WHERE host = ?", {host->name});
            m_sql.run("DELETE FROM hosts WHERE name = ?", {name});
        }
    }
    return removed;
}

void HostTable::restore(const RemovedHosts& removed)
{
    for (const Host& host : removed.hosts) {
        insert(host);
    }
    for (const QVariantList& job : removed.jobs) {
        m_sql.run("INSERT OR IGNORE INTO jobs (id, host, running, record) VALUES (?, ?, ?, ?)", job);
    }
    for (const QVariantList& profile : removed.profiles) {
        m_sql.run("INSERT OR IGNORE INTO profiles (host, name, record) VALUES (?, ?, ?)", profile);
    }
}

} // namespace rockyard
