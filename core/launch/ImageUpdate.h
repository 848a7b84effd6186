#pragma once

#include "core/launch/Containers.h"
#include "core/model/LaunchRequest.h"

/// Moving a container to the image that has its tag now.
namespace rockyard {

/// The names of those among the user's own whose tag has gone to a newer image.
QStringList findOutdated(const HostSession& host, const std::vector<Container>& containers,
                         const std::stop_token& stop);

/// Keeps what a new container was asked for with, apart from its variables' values. A label would let anyone on the
/// host choose the folder and the secrets that this computer sends.
void rememberLaunch(const Folders& folders, const QString& settingsHash, const LaunchRequest& request);

/// The launch that takes a container's place, with its name, settings and GPUs. Throws if it has no newer image.
LaunchRequest requestToUpdate(const Folders& folders, const HostSession& host, const Container& container,
                              const std::stop_token& stop);

/// Calls `launch` while the container is stopped and has another name. It is removed only if that succeeds.
void replaceContainer(const HostSession& host, const Container& container, const std::function<void()>& launch,
                      const std::stop_token& stop);

} // namespace rockyard
