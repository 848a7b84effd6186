#pragma once

#include "core/hosts/Registry.h"
#include "core/model/LaunchRequest.h"

/// A launch's settings in the forms that other schedulers take.
namespace rockyard {

/// It runs the command in its arguments. `registry` names the image for nodes that can't see the host's copy.
QString writeSbatchScript(const HostFacts& host, ImageFacts image, const LaunchOptions& options,
                          const Registry& registry);
QString writeKubernetesPod(const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                           const Registry& registry);

} // namespace rockyard
