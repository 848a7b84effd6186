#pragma once

#include <QStringList>

namespace rockyard {

/// `text` as one word of a POSIX shell.
QString shellQuote(const QString& text);
QString shellJoin(const QStringList& words);

/// `text` as one word of an ENV, LABEL or ADD instruction. It must not hold a line break.
QString dockerfileQuote(const QString& text);

/// A RUN instruction that hands the shell exactly these commands, joined by `&&`. `runner` is the program that
/// the stage's SHELL puts before the shell, if any.
QString dockerfileRun(const QStringList& commands, const QStringList& flags = {}, const QString& runner = {});

} // namespace rockyard
