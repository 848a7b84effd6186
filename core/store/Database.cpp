#include "core/store/Database.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Json.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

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
    };
    return steps;
}

/// Qt ties a connection to its thread, so each operation opens one of its own.
class SqlSession {
public:
    explicit SqlSession(const QString& path) : m_database(QSqlDatabase::addDatabase("QSQLITE", m_name))
    {
        m_database.setDatabaseName(path);
        m_database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=10000");
    }
    ~SqlSession()
    {
        m_database = {};
        QSqlDatabase::removeDatabase(m_name);
    }
    Q_DISABLE_COPY_MOVE(SqlSession)

    std::vector<QSqlRecord> run(const QString& statement, const QVariantList& values = {})
    {
        if (!m_database.isOpen() && !m_database.open()) {
            throw failure(m_database.lastError());
        }
        QSqlQuery query(m_database);
        if (!query.prepare(statement)) {
            throw failure(query.lastError());
        }
        for (const QVariant& value : values) {
            query.addBindValue(value);
        }
        if (!query.exec()) {
            throw failure(query.lastError());
        }
        std::vector<QSqlRecord> rows;
        while (query.next()) {
            rows.push_back(query.record());
        }
        return rows;
    }

    int number(const QString& statement) { return run(statement).at(0).value(0).toInt(); }

private:
    Error failure(const QSqlError& error) const
    {
        return {QString("Can't use the database %1: %2.").arg(m_database.databaseName(), error.text().trimmed()),
                "Check its permissions and the free disk space. If it is damaged, move it aside and start again."};
    }

    QString m_name = QUuid::createUuid().toString();
    QSqlDatabase m_database;
};

QVariantList hostValues(const Host& host)
{
    const QString tags = QJsonDocument(QJsonArray::fromStringList(host.tags)).toJson(QJsonDocument::Compact);
    return {host.address, host.port, host.user, host.keyFile, host.engine, tags, host.name};
}

std::vector<Job> jobsOf(const std::vector<QSqlRecord>& rows)
{
    std::vector<Job> jobs;
    jobs.reserve(rows.size());
    for (const QSqlRecord& row : rows) {
        jobs.push_back(Job::fromJson(parseJsonObject(row.value("record").toString())));
        jobs.back().host = row.value("host").toString();
    }
    return jobs;
}

} // namespace

Database::Database(const QString& folder) : m_path(folder + "/rockyard.db")
{
    ensureFolder(folder);
    SqlSession sql(m_path);
    const int newest = static_cast<int>(migrations().size());
    if (sql.number("PRAGMA user_version") == newest) {
        return;
    }
    // Read again under the lock: another process may be migrating too.
    sql.run("BEGIN IMMEDIATE");
    const int version = sql.number("PRAGMA user_version");
    if (version > newest || version < 0) {
        throw Error(QString("The database %1 was written by a newer Rockyard.").arg(m_path),
                    "Update Rockyard. The file was left as it is.");
    }
    for (int step = version; step < newest; ++step) {
        for (const QString& statement : migrations().at(step)) {
            sql.run(statement);
        }
    }
    sql.run(QString("PRAGMA user_version = %1").arg(newest));
    sql.run("COMMIT");
}

std::vector<Host> Database::hosts() const
{
    std::vector<Host> found;
    for (const QSqlRecord& row : SqlSession(m_path).run("SELECT * FROM hosts ORDER BY name != 'local', name")) {
        found.push_back({row.value("name").toString(), row.value("address").toString(), row.value("port").toInt(),
                         row.value("user").toString(), row.value("key_file").toString(), row.value("engine").toString(),
                         jsonStrings(QJsonDocument::fromJson(row.value("tags").toByteArray()).array())});
    }
    return found;
}

bool Database::insertHost(const Host& host) const
{
    SqlSession sql(m_path);
    sql.run("INSERT OR IGNORE INTO hosts (address, port, user, key_file, engine, tags, name)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            hostValues(host));
    return sql.number("SELECT changes()") == 1;
}

void Database::updateHost(const Host& host) const
{
    SqlSession(m_path).run(
        "UPDATE hosts SET address = ?, port = ?, user = ?, key_file = ?, engine = ?, tags = ? WHERE name = ?",
        hostValues(host));
}

void Database::removeHost(const QString& name) const
{
    SqlSession sql(m_path);
    sql.run("BEGIN IMMEDIATE");
    sql.run("DELETE FROM jobs WHERE host = ?", {name});
    sql.run("DELETE FROM hosts WHERE name = ?", {name});
    sql.run("COMMIT");
}

std::vector<Job> Database::jobs() const
{
    return jobsOf(SqlSession(m_path).run("SELECT host, record FROM jobs ORDER BY id DESC"));
}

std::optional<Job> Database::job(const QString& id) const
{
    const std::vector<Job> found = jobsOf(SqlSession(m_path).run("SELECT host, record FROM jobs WHERE id = ?", {id}));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void Database::saveJob(const Job& job) const
{
    SqlSession(m_path).run("INSERT INTO jobs (id, host, running, record) SELECT ?, name, ?, ? FROM hosts WHERE name = ?"
                           " ON CONFLICT (id) DO UPDATE"
                           " SET running = excluded.running, record = excluded.record"
                           " WHERE (running OR NOT excluded.running) AND record != excluded.record",
                           {job.id, job.isRunning(), compactJson(job.toJson()), job.host});
}

void Database::removeJob(const QString& id) const
{
    SqlSession(m_path).run("DELETE FROM jobs WHERE id = ?", {id});
}

} // namespace rockyard
