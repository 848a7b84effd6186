#pragma once

#include <QStringList>

#include <CLI/CLI.hpp>

/// What is made from the grammar, so that it can't fall behind.
namespace rockyard::cli {

QString writeManPage(const CLI::App& app);

/// What may stand in the place of the last of `words`, which may be begun or empty.
QStringList completions(const CLI::App& app, const QStringList& words);

} // namespace rockyard::cli
