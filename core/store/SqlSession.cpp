#include "core/store/SqlSession.h"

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
        throw failure(m_database.lastError());
    }
    QSqlQuery query(m_database);
    query.setForwardOnly(true);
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

int SqlSession::number(const QString& statement)
{
    return run(statement).at(0).value(0).toInt();
}

Error SqlSession::failure(const QSqlError& error) const
{
    return {QString("Can't use the database %1: %2.").arg(m_database.databaseName(), error.text().trimmed()),
            "Check its permissions and the free disk space. If it is damaged, move it aside and start again."};
}

} // namespace rockyard
