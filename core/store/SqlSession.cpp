#include "core/store/SqlSession.h"

#include <QFile>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace rockyard {

SqlSession::SqlSession(const QString& path)
    : m_name(QUuid::createUuid().toString()), m_database(QSqlDatabase::addDatabase("QSQLITE", m_name))
{
    m_database.setDatabaseName(path);
    m_database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=10000");
}

SqlSession::~SqlSession()
{
    m_database = {};
    QSqlDatabase::removeDatabase(m_name);
}

std::vector<QSqlRecord> SqlSession::run(const QString& statement, const QVariantList& values)
{
    if (!m_database.isOpen() && !m_database.open()) {
        fail(m_database.lastError());
    }
    QSqlQuery query(m_database);
    query.setForwardOnly(true);
    if (!query.prepare(statement)) {
        fail(query.lastError());
    }
    for (const QVariant& value : values) {
        query.addBindValue(value);
    }
    if (!query.exec()) {
        fail(query.lastError());
    }
    std::vector<QSqlRecord> rows;
    while (query.next()) {
        rows.push_back(query.record());
    }
    if (query.lastError().isValid()) {
        fail(query.lastError());
    }
    return rows;
}

int SqlSession::number(const QString& statement)
{
    return run(statement).at(0).value(0).toInt();
}

QStringList SqlSession::texts(const QString& statement, const QVariantList& values)
{
    QStringList column;
    for (const QSqlRecord& row : run(statement, values)) {
        column << row.value(0).toString();
    }
    return column;
}

void SqlSession::fail(const QSqlError& error) const
{
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const QString path = m_database.databaseName();
    if (const int code = error.nativeErrorCode().toInt() & 0xff; code != corrupt && code != notADatabase) {
        throw Error(tr("Can't use the database %1: %2.").arg(path, error.text().trimmed()),
                    tr("Check its permissions and the free disk space."));
    }
    const bool isMarked = QFile(path + damageMarkSuffix).open(QIODevice::WriteOnly);
    throw DamagedDatabase(tr("The database %1 is damaged.").arg(path),
                          isMarked ? tr("Start Rockyard again, which sets the damaged file aside.")
                                   : tr("Move it aside, and start Rockyard again."),
                          error.text().trimmed());
}

} // namespace rockyard
