#pragma once

#include "core/model/Recipe.h"

namespace rockyard {

/// Rewrites every URL in `text` by the mirror with the longest start that fits it.
QString throughMirrors(const QString& text, const TextMap& mirrors);

/// pip's index, if a mirror stands for it, and trust in the mirrors that have no TLS.
TextMap pipMirrorSettings(const TextMap& mirrors);

/// A command that sends git to the mirrors, for submodules and for what builds clone themselves. Empty with none.
QStringList gitMirrorCommands(const TextMap& mirrors);

} // namespace rockyard
