#pragma once

#include "core/model/Recipe.h"

namespace rockyard {

enum class PatchForm { Text, Url, File };
PatchForm patchForm(const QString& patch);
void requirePatch(const QString& patch);
QString readPatchFile(const QString& path);

QStringList patchFilesOf(const Recipe& recipe, const QString& folder);
/// The recipe with each patch file's text in place of its path, so that it builds far from `folder`.
Recipe withPatchFilesRead(Recipe recipe, const QString& folder);

} // namespace rockyard
