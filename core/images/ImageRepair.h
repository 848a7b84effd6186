#pragma once

#include "core/model/ImageFacts.h"
#include "core/probe/Probe.h"

/// Docker's containerd store can hold an image that is not whole. It keeps each layer packed and unpacked, and lists
/// an image that lacks either.
namespace rockyard {

/// For a hollow image, fetches the packed layers that it lacks from the registry that it came from. Gives the image as
/// it is then, which is still hollow if that could not be done.
ImageFacts mendImage(Services& services, const HostSession& host, const ImageFacts& image, const std::stop_token& stop);
/// The same for an image that is to leave its host. Throws if it stays hollow.
ImageFacts requireWhole(Services& services, const HostSession& host, const ImageFacts& image,
                        const std::stop_token& stop);

/// What the engine says if it can't make a container of the image. Empty if it can.
QString whyUnstartable(const HostSession& host, const QString& id, const std::stop_token& stop);

} // namespace rockyard
