#pragma once

#include "core/base/Files.h"

#include <optional>

namespace rockyard {

/// Answers from hosts that are slow to get and harmless to lose. Each is a file.
class Cache {
public:
    explicit Cache(const Folders& folders) : m_folder(folders.state + "/cache") {}

    std::optional<QString> find(const QString& key) const;
    /// A failure to write is only logged.
    void keep(const QString& key, const QString& text) const;

private:
    QString pathOf(const QString& key) const;

    QString m_folder;
};

} // namespace rockyard
