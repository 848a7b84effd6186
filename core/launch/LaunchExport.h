#pragma once

#include "core/inventory/Registry.h"
#include "core/inventory/Services.h"
#include "core/model/LaunchRequest.h"

/// A launch's settings in the forms that other schedulers take.
namespace rockyard {

/// It runs the command in its arguments. `registry` names the image for nodes that can't see the host's copy.
QString writeSbatchScript(const HostFacts& host, ImageFacts image, const LaunchOptions& options,
                          const Registry& registry);
QString writeKubernetesPod(const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                           const Registry& registry);

enum class ExportForm { Sbatch, KubernetesPod };
/// With the user's registry, and the host's usual account.
QString exportLaunch(Services& services, const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                     ExportForm form);

} // namespace rockyard
