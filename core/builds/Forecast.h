#pragma once

#include "core/model/Job.h"
#include "core/recipes/Dockerfile.h"

namespace rockyard {

/// What a build is about to do differently from the earlier ones on its host.
struct Forecast {
    bool isRebuild = false; ///< The recipe has been built there before.
    QStringList changes;    ///< Since then, a sentence each.
    QStringList compiled;
    QStringList cached;       ///< As far as the host's engine has kept them.
    bool hasNewBase = false;  ///< Its tag has moved, and the build could stay on the one before.
    bool isConfirmed = false; ///< The engine has said that it has.

    /// Takes the marks of the steps that BuildKit has. What it has dropped is to be compiled, if it is needed.
    void confirm(const CacheMarks& marks, const QStringList& kept);

    void noteNewBase(const QString& base, const QString& change);
    bool isWorthShowing() const { return hasNewBase || (isRebuild && !(changes.isEmpty() && compiled.isEmpty())); }
    QStringList describe() const;
};

/// `history` has the newest job first. `baseId` is empty for a base that has yet to be pulled.
Forecast forecastOf(const Job& planned, const QString& baseId, const std::vector<Job>& history);

} // namespace rockyard
