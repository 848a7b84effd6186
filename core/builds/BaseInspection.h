#pragma once

#include "core/model/BaseFacts.h"
#include "core/model/Lock.h"
#include "core/probe/Probe.h"
#include "core/recipes/Plan.h"

namespace rockyard {

/// Prints what is inside `image`, for inspectBase or for a job that has just pulled it.
QStringList inspectionCommand(const EngineFacts& engine, const QString& image, const QStringList& targets,
                              const QStringList& flags = {});

/// Nothing for an image that is not on the host. Each image is looked into once. Its compiler is tried on the
/// recipe's targets, or without any on the host's.
std::optional<BaseFacts> inspectBase(const Services& services, const HostSession& host, const QString& image,
                                     const QStringList& recipeTargets, const std::stop_token& stop);

/// A name under which the host has, or can pull, the very base that `lock` was built on.
QString findLockedBase(const HostSession& host, const Lock& lock, const std::stop_token& stop);

/// For a base without apt: prints the packages that the plan's steps would have to install.
QStringList missingPackagesCommand(const EngineFacts& engine, const QString& image, const Plan& plan,
                                   const QStringList& flags = {});
/// Throws if the plan's base is known to have no apt, and lacks any.
void requirePackages(const HostSession& host, const Plan& plan, const std::stop_token& stop);

} // namespace rockyard
