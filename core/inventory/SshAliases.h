#pragma once

#include "core/inventory/HostList.h"

#include <stop_token>

namespace rockyard {

/// What an ssh configuration and the files that it includes name. We read no more than that: OpenSSH resolves them.
struct SshAliases {
    struct Alias {
        QString name;
        int line = 0;
    };

    std::vector<Alias> aliases; ///< Without patterns and negations.
    QStringList files;          ///< Their canonical paths.
    bool runsCommands = false;  ///< It has a `Match exec`.

    static SshAliases read(const QString& path);
};

/// The user's own configuration gives aliases, so that later edits of it hold. Any other gives the addresses.
HostList readSshConfig(const QString& path, const std::stop_token& stop);

} // namespace rockyard
