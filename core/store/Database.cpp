#include "core/store/Database.h"

#include "core/base/Files.h"
#include "core/model/Records.h"
#include "core/store/InventoryCopy.h"

#include <QFileInfo>
#include <QLockFile>

namespace rockyard {
namespace {

/// Entry N takes the schema from version N to N + 1. A released entry never changes.
const std::vector<QStringList>& migrations()
{
    static const std::vector<QStringList> steps{
        {"CREATE TABLE hosts (name TEXT PRIMARY KEY COLLATE NOCASE, address TEXT, port INTEGER, user TEXT,"
         " key_file TEXT, engine TEXT, tags TEXT)",
         "CREATE TABLE jobs (id TEXT PRIMARY KEY, host TEXT NOT NULL, running INTEGER NOT NULL, record TEXT NOT NULL)",
         "INSERT INTO hosts (name, address) VALUES ('local', 'localhost')"},
        {"ALTER TABLE hosts ADD jump TEXT", "ALTER TABLE hosts ADD sudo INTEGER", "ALTER TABLE hosts ADD note TEXT",
         "ALTER TABLE hosts ADD reserved_until INTEGER", "ALTER TABLE hosts ADD key_taken TEXT"},
        {"ALTER TABLE hosts ADD builds_at_once INTEGER DEFAULT 1", "ALTER TABLE hosts ADD keep_days INTEGER DEFAULT 90",
         "ALTER TABLE hosts ADD job_folder TEXT", "ALTER TABLE hosts ADD host_network INTEGER DEFAULT 1"},
        {"CREATE TABLE profiles (host TEXT NOT NULL, name TEXT NOT NULL, record TEXT NOT NULL, UNIQUE (host, name))"},
        {"ALTER TABLE hosts ADD slurm INTEGER", "ALTER TABLE hosts ADD slurm_defaults TEXT",
         "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)"},
    };
    return steps;
}

std::vector<Job> jobsOf(const std::vector<QSqlRecord>& rows)
{
    std::vector<Job> jobs;
    jobs.reserve(rows.size());
    for (const QSqlRecord& row : rows) {
        jobs.push_back(Job::fromText(row.value("record").toString()));
        jobs.back().host = row.value("host").toString();
    }
    return jobs;
}

} // namespace

Database::Database(const QString& folder) : m_path(folder + "/rockyard.db"), m_copyPath(folder + "/inventory-copy.json")
{
    ensureFolder(folder);
    setAsideIfDamaged();
    try {
        migrate();
    } catch (const DamagedDatabase&) {
        setAsideIfDamaged();
        migrate();
    }
}

// Reading all of it at every start would be slow.
void Database::setAsideIfDamaged()
{
    const QString mark = m_path + damageMarkSuffix;
    if (!QFile::exists(mark)) {
        return;
    }
    // Two programs that start together must not both move a file.
    QLockFile lock(m_path + ".lock");
    lock.lock();
    bool isWhole = false;
    try {
        isWhole = SqlSession(m_path).run("PRAGMA integrity_check(1)").at(0).value(0) == "ok";
    } catch (const DamagedDatabase&) {
        isWhole = false;
    }
    if (!isWhole) {
        m_damagedCopy = m_path + QDateTime::currentDateTime().toString("'.damaged-'yyyyMMdd-HHmmss-zzz");
        if (!QFile::rename(m_path, m_damagedCopy)) {
            throw Error(tr("The database %1 is damaged, and can't be set aside.").arg(m_path),
                        tr("Check its folder's permissions, or move it yourself."));
        }
        QFile::rename(m_path + "-journal", m_damagedCopy + "-journal");
    }
    QFile::remove(mark);
}

std::optional<Error> Database::damageNotice() const
{
    const QString summary = m_damagedCopy.isEmpty()
                                ? tr("The database %1 was empty or missing.").arg(m_path)
                                : tr("The database was damaged, and has been set aside as %1.").arg(m_damagedCopy);
    if (m_wasRestored) {
        return Error(
            summary,
            tr("Your hosts and profiles were restored from a backup, and builds are read again from their hosts."));
    }
    if (m_damagedCopy.isEmpty()) {
        return std::nullopt;
    }
    return Error(
        summary,
        tr("Add or import your hosts again, and their builds come back with them. Your recipes are untouched."));
}

void Database::migrate()
{
    SqlSession sql(m_path);
    const int newest = static_cast<int>(migrations().size());
    if (sql.number("PRAGMA user_version") == newest) {
        if (!QFile::exists(m_copyPath) && QFileInfo(m_path).isWritable()) {
            change([](SqlSession&) {});
        }
        return;
    }
    // Read again under the lock: another process may be migrating too.
    sql.run("BEGIN IMMEDIATE");
    const int version = sql.number("PRAGMA user_version");
    if (version > newest || version < 0) {
        throw Error(tr("The database %1 was written by a newer Rockyard.").arg(m_path),
                    tr("Update Rockyard. The file was left as it is."));
    }
    for (int step = version; step < newest; ++step) {
        for (const QString& statement : migrations().at(step)) {
            sql.run(statement);
        }
    }
    m_wasRestored = version == 0 && restoreInventoryCopy(sql, m_copyPath);
    sql.run(QString("PRAGMA user_version = %1").arg(newest));
    writeInventoryCopy(sql, m_copyPath);
    sql.run("COMMIT");
}

void Database::change(const std::function<void(SqlSession&)>& write) const
{
    SqlSession sql(m_path);
    sql.run("BEGIN IMMEDIATE");
    write(sql);
    sql.run("COMMIT");
    // Only what was committed is copied.
    sql.run("BEGIN IMMEDIATE");
    writeInventoryCopy(sql, m_copyPath);
}

std::vector<Host> Database::hosts() const
{
    SqlSession sql(m_path);
    return HostTable(sql).all();
}

std::optional<Host> Database::host(const QString& name) const
{
    SqlSession sql(m_path);
    return HostTable(sql).find(name);
}

void Database::changeHosts(const std::function<void(HostTable&)>& edit) const
{
    change([&edit](SqlSession& sql) {
        HostTable table(sql);
        edit(table);
    });
}

std::map<QString, QString> Database::keysTaken() const
{
    std::map<QString, QString> keys;
    for (const QSqlRecord& row : SqlSession(m_path).run("SELECT name, key_taken FROM hosts")) {
        keys[row.value(0).toString()] = row.value(1).toString();
    }
    return keys;
}

void Database::saveKeysTaken(std::map<QString, QString> keys) const
{
    std::erase_if(keys, [known = keysTaken()](const auto& key) {
        return !known.contains(key.first) || known.at(key.first) == key.second;
    });
    if (keys.empty()) {
        return;
    }
    SqlSession sql(m_path);
    sql.run("BEGIN IMMEDIATE");
    for (const auto& [host, fingerprint] : keys) {
        sql.run("UPDATE hosts SET key_taken = ? WHERE name = ?", {fingerprint, host});
    }
    sql.run("COMMIT");
}

std::vector<Job> Database::jobs() const
{
    return jobsOf(SqlSession(m_path).run("SELECT host, record FROM jobs ORDER BY id DESC"));
}

std::vector<Job> Database::briefJobs() const
{
    // Nearly all of a build's record is its steps and its lock. SQLite passes over them far faster than they are read.
    const std::vector<QSqlRecord> rows =
        SqlSession(m_path).run("SELECT host, id, iif(ended, NULL, record) AS record, iif(ended, json_extract(record, "
                               "'$.state'), NULL) AS state,"
                               " iif(ended, json_extract(record, '$.build.lock.recipe'), NULL) AS recipe,"
                               " iif(ended, json_extract(record, '$.build.image'), NULL) AS image"
                               " FROM (SELECT *, iif(running OR NOT json_valid(record), 0,"
                               " json_extract(record, '$.format') = ? AND json_extract(record, '$.kind') = ?) AS ended "
                               "FROM jobs) ORDER BY id DESC",
                               {jobFormat, QString(buildKind)});
    std::vector<Job> jobs;
    jobs.reserve(rows.size());
    for (const QSqlRecord& row : rows) {
        Job& job = jobs.emplace_back();
        if (row.value("record").isNull()) {
            job.id = row.value("id").toString();
            job.state = Json(row.value("state").toString()).get<JobState>();
            job.build.lock.recipe = row.value("recipe").toString();
            job.build.image = row.value("image").toString();
        } else {
            job = Job::fromText(row.value("record").toString());
        }
        job.host = row.value("host").toString();
    }
    return jobs;
}

QStringList Database::settledJobIds(const QString& hostName) const
{
    // One that reads as cancelled or interrupted may have no outcome yet, and Slurm may still tell of a failed one.
    return SqlSession(m_path).texts(
        "SELECT id FROM jobs WHERE host = ? AND NOT running AND iif(json_valid(record),"
        " json_extract(record, '$.state') = 'succeeded' OR (json_extract(record, '$.state') = 'failed'"
        " AND json_extract(record, '$.diagnosis') IS NOT NULL AND json_extract(record, '$.slurm') IS NULL), 0)",
        {hostName});
}

std::vector<Job> Database::runningJobs(const QString& hostName) const
{
    return jobsOf(
        SqlSession(m_path).run("SELECT host, record FROM jobs WHERE host = ? AND running ORDER BY id", {hostName}));
}

QStringList Database::jobIds() const
{
    return SqlSession(m_path).texts("SELECT id FROM jobs");
}

QStringList Database::jobIds(const QString& hostName, bool onlyRunning) const
{
    return SqlSession(m_path).texts("SELECT id FROM jobs WHERE host = ? AND running >= ?", {hostName, onlyRunning});
}

bool Database::hasRunningJobs() const
{
    return SqlSession(m_path).number("SELECT count(*) FROM jobs WHERE running") > 0;
}

std::optional<Job> Database::job(const QString& id) const
{
    const std::vector<Job> found = jobsOf(SqlSession(m_path).run("SELECT host, record FROM jobs WHERE id = ?", {id}));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void Database::saveJob(const Job& job) const
{
    saveJobs({job});
}

void Database::saveJobs(const std::vector<Job>& jobs) const
{
    if (jobs.empty()) {
        return;
    }
    // Made beforehand, since other writers wait for the transaction.
    std::vector<QVariantList> rows;
    std::ranges::transform(jobs, std::back_inserter(rows), [](const Job& job) {
        return QVariantList{job.id, job.isRunning(), job.toText(), job.host};
    });
    SqlSession sql(m_path);
    sql.run("BEGIN IMMEDIATE");
    for (const QVariantList& row : rows) {
        sql.run("INSERT INTO jobs (id, host, running, record) SELECT ?, name, ?, ? FROM hosts WHERE name = ?"
                " ON CONFLICT (id) DO UPDATE"
                " SET running = excluded.running, record = excluded.record"
                " WHERE (running OR NOT excluded.running) AND record != excluded.record",
                row);
    }
    sql.run("COMMIT");
}

void Database::removeJob(const QString& id) const
{
    SqlSession(m_path).run("DELETE FROM jobs WHERE id = ?", {id});
}

std::vector<LaunchProfile> Database::profiles() const
{
    std::vector<LaunchProfile> profiles;
    for (const QSqlRecord& row :
         SqlSession(m_path).run("SELECT host, name, record FROM profiles ORDER BY rowid DESC")) {
        profiles.push_back(LaunchProfile::fromText(row.value("record").toString()));
        profiles.back().name = row.value("name").toString();
        profiles.back().request.host = row.value("host").toString();
    }
    return profiles;
}

void Database::saveProfile(const LaunchProfile& profile) const
{
    change([&](SqlSession& sql) {
        sql.run("INSERT OR REPLACE INTO profiles (host, name, record) VALUES (?, ?, ?)",
                {profile.request.host, profile.name, profile.toText()});
    });
}

QString Database::setting(const QString& name) const
{
    return SqlSession(m_path).texts("SELECT value FROM settings WHERE name = ?", {name}).value(0);
}

void Database::saveSetting(const QString& name, const QString& value) const
{
    change([&](SqlSession& sql) {
        sql.run("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", {name, value});
    });
}

void Database::removeProfile(const LaunchProfile& profile) const
{
    change([&](SqlSession& sql) {
        sql.run("DELETE FROM profiles WHERE host = ? AND name = ?", {profile.request.host, profile.name});
    });
}

} // namespace rockyard
