#include "core/store/InventoryCopy.h"

#include "core/base/Files.h"
#include "core/base/LooseJson.h"

#include <QFile>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

constexpr std::array copiedTables{"hosts", "profiles", "settings"};

} // namespace

void writeInventoryCopy(SqlSession& sql, const QString& path)
{
    QJsonObject copy{{"format", 1}};
    for (const char* table : copiedTables) {
        QJsonArray rows;
        for (const QSqlRecord& row : sql.run(QString("SELECT * FROM %1 ORDER BY rowid").arg(table))) {
            QJsonObject cells;
            for (int column = 0; column < row.count(); ++column) {
                if (!row.isNull(column)) {
                    cells[row.fieldName(column)] = QJsonValue::fromVariant(row.value(column));
                }
            }
            rows << cells;
        }
        copy[table] = rows;
    }
    try {
        writeFile(path, compactJson(copy).toUtf8());
    } catch (const Error& problem) {
        spdlog::warn("{}", problem.what());
    }
}

bool restoreInventoryCopy(SqlSession& sql, const QString& path)
{
    QFile file(path);
    const QJsonObject copy = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "").object();
    if (copy["format"] != 1) {
        return false;
    }
    for (const char* table : copiedTables) {
        const QStringList columns = sql.texts("SELECT name FROM pragma_table_info(?)", {table});
        for (const auto& row : copy[table].toArray()) {
            const QVariantMap cells = row.toObject().toVariantMap();
            QStringList names;
            QVariantList values;
            for (const QString& name : columns) {
                if (cells.contains(name)) {
                    names << name;
                    values << cells[name];
                }
            }
            sql.run(QString("INSERT OR REPLACE INTO %1 (%2) VALUES (%3)")
                        .arg(table, names.join(", "), QStringList(names.size(), "?").join(", ")),
                    values);
        }
    }
    return true;
}

} // namespace rockyard
