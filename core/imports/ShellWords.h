#pragma once

#include "core/base/Text.h"

/// Reads shell text as a shell would split it, and runs nothing.
namespace rockyard {

// What only a running shell would know stands in a word as one of these.
inline constexpr QChar projectMark(0xe000); ///< $PWD.
inline constexpr QChar homeMark(0xe001);
inline constexpr QChar unknownMark(0xe002); ///< Its spelling follows.

/// The words of the first command in `text`.
QStringList splitShellWords(const QString& text, const TextMap& variables);
/// What the lines of `text` that are only assignments set.
TextMap shellAssignments(const QString& text);

bool hasMarks(const QString& word);
/// As the user wrote it, more or less.
QString spellMarks(QString word);

} // namespace rockyard
