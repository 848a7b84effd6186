#pragma once

#include "core/files/FileFacts.h"

namespace rockyard {

struct ContextContent {
    Paths files; ///< And links.
    Paths emptyFolders;
};

/// The text of the Dockerfile's own ignore file, or else of the context's. Empty if there is neither.
QString readIgnoreRules(const QString& dockerfile, const QString& context);

/// What a builder would take of the folder `root` with those rules.
ContextContent listContext(const std::string& root, const QString& rules, const std::stop_token& stop);

} // namespace rockyard
