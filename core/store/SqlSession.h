#pragma once

#include "core/base/Error.h"

#include <QSqlDatabase>
#include <QSqlRecord>
#include <QVariantList>

#include <vector>

namespace rockyard {

class DamagedDatabase : public Error {
public:
    using Error::Error;
};

/// Left beside a database in which damage was found, so that the next start looks into it.
inline constexpr const char* damageMarkSuffix = ".check";

/// Qt ties a connection to its thread, so each operation opens one of its own. A transaction that is not committed
/// by the end is rolled back.
class SqlSession {
public:
    explicit SqlSession(const QString& path);
    ~SqlSession();
    Q_DISABLE_COPY_MOVE(SqlSession)

    std::vector<QSqlRecord> run(const QString& statement, const QVariantList& values = {});
    int number(const QString& statement);
    /// The first column.
    QStringList texts(const QString& statement, const QVariantList& values = {});

private:
    [[noreturn]] void fail(const QSqlError& error) const;

    QString m_name;
    QSqlDatabase m_database;
};

} // namespace rockyard
