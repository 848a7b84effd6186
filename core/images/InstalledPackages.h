#pragma once

#include "core/images/ImageDiff.h"
#include "core/inventory/Services.h"

namespace rockyard {

struct ImageOnHost {
    QString image;
    QString host;
};

/// Looks into each with a container that has no network, no GPU and none of the user's folders. On a cluster that takes
/// an allocation. What an image holds is read only once.
std::vector<ImageDifference> diffImages(Services& services, const ImageOnHost& first, const ImageOnHost& second,
                                        const std::stop_token& stop);

} // namespace rockyard
