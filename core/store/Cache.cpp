#include "core/store/Cache.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <QFile>

#include <spdlog/spdlog.h>

namespace rockyard {

std::optional<QString> Cache::find(const QString& key) const
{
    QFile file(pathOf(key));
    return file.open(QIODevice::ReadOnly) ? std::optional(QString::fromUtf8(file.readAll())) : std::nullopt;
}

void Cache::keep(const QString& key, const QString& text) const
{
    try {
        ensureFolder(m_folder);
        writeFile(pathOf(key), text.toUtf8());
    } catch (const Error& error) {
        spdlog::warn("{}", error.what());
    }
}

QString Cache::pathOf(const QString& key) const
{
    return m_folder + '/' + shortHash(key);
}

} // namespace rockyard
