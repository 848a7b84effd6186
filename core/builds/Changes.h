#pragma once

#include "core/inventory/Services.h"

/// What differs between two builds of a recipe, as far as that could have broken the later.
namespace rockyard {

struct Change {
    QString kind;      ///< host, base, targets, recipe, patch, component or file.
    QString summary;   ///< "aiter: main has moved from 1a2b to 3c4d, by 12 commits".
    QStringList lines; ///< A diff, or each commit with its subject.
};

/// The last one before `job` that succeeded, on the same host if there is one. `history` has the newest first.
std::optional<Job> lastGoodBuild(const Job& job, const std::vector<Job>& history);

enum class Commits { LeftOut, Asked };
/// Asking for commits takes the later build's host, and a repository that does not answer is noted.
std::vector<Change> changesBetween(Services& services, const Job& earlier, const Job& later, Commits commits,
                                   const std::stop_token& stop);
inline constexpr qsizetype mostChangeLines = 5000;
/// Each summary, with at most that many of its lines indented under it.
QString describeChanges(const std::vector<Change>& changes, qsizetype mostLines);

} // namespace rockyard
