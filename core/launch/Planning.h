#pragma once

#include "core/model/ContainerSpec.h"
#include "core/model/LaunchPlan.h"
#include "core/probe/LiveUse.h"

/// From facts and options to a container, without asking a host. Each throws for options that can't be met.
namespace rockyard {

/// All but the GPUs. `copy` stands for the host's copy of a synced folder, if the options name none.
ContainerSpec specifyContainer(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                               Lifetime lifetime, QString copy = {});

/// Flags for the host's engine. `use` matters only for picking free GPUs, and for warning of busy ones.
LaunchPlan planLaunch(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options, Lifetime lifetime,
                      const LiveUse& use = {});

/// For a container that ends with its command.
void requireSomeCommand(const QStringList& given, const LaunchPlan& plan);

/// A scheduler is asked for a number of GPUs, and picks them itself.
int gpusToAskFor(const HostFacts& host, const QString& list);
ContainerSpec specifyForScheduler(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                                  const QString& copy = {});

} // namespace rockyard
