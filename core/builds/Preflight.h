#pragma once

#include "core/builds/Forecast.h"
#include "core/probe/Probe.h"
#include "core/recipes/Plan.h"

/// What is checked before a job starts, so that it doesn't fail hours in.
namespace rockyard {

/// The disk is too full for any build.
class DiskFull : public Error {
public:
    using Error::Error;
};

/// For a base that the host lacks: throws if its registry won't give it.
void requirePullable(const Services& services, const HostSession& host, const QString& base,
                     const std::stop_token& stop);

/// Throws for a commit that the recipe spells out, an archive or a patch, if its server says that it has none such.
/// What an earlier build on the host has fetched is not asked for, so a rebuild needs no network. Gives a
/// caution for a repository that the host can't read, since the build may.
QStringList checkSources(const HostSession& host, const Plan& plan, const Forecast& forecast, const TextMap& secrets,
                         const std::stop_token& stop);

/// Throws DiskFull, or gives a caution, or nothing.
QStringList diskCautions(const Plan& plan, const Forecast& forecast, const HostFacts& host);
QStringList memoryCautions(const Plan& plan, const Forecast& forecast, const HostFacts& host);

} // namespace rockyard
