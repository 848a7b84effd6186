#pragma once

#include "core/imports/ImportDraft.h"

/// One for each kind of text that becomes a recipe. None runs anything, or writes a file.
namespace rockyard {

/// The first `docker run` or `podman run` command of a README or a script. Nothing if there is none.
std::optional<ImportDraft> draftOfRunLine(const QString& text, const QString& project);
ImportDraft draftOfDevContainer(const QString& text, const QString& path);
ImportDraft draftOfDockerfile(const QString& text, const QString& path);

bool looksLikeDockerfile(const QString& text);

} // namespace rockyard
