#pragma once

#include "core/imports/ImportDraft.h"

namespace rockyard {

struct RunWords {
    QStringList rest; ///< The image and its command.
    std::optional<QString> entrypoint;
};

/// Turns the flags at the start of `words`, which follow `docker run`, into settings.
RunWords readRunFlags(QStringList words, ImportDraft& draft);

} // namespace rockyard
