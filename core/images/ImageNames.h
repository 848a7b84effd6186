#pragma once

#include "core/inventory/Registry.h"
#include "core/model/ImageFacts.h"
#include "core/probe/Probe.h"

/// On a shared engine a name may be a colleague's, whose next launch would then start our image.
namespace rockyard {

/// The user has to say whether the image that has the name is to lose it.
class ImageNameTaken : public Error {
public:
    explicit ImageNameTaken(const QString& summary)
        : Error(summary, tr("It may be in use. To take its name anyway, choose to replace it (--replace)."))
    {
    }
};

/// rockyard/RECIPE:USER, which no colleague's build replaces.
QString defaultTag(const QString& recipeName, const QString& userName);
/// The name under which the last image of a recipe waits for BuildKit.
QString cacheImageName(const Registry& registry, const QString& recipe, QStringList targets);

/// Throws ImageNameTaken, unless the name is free or this user built or copied its image under it.
void requireOwnName(const HostSession& host, const QString& name, const std::stop_token& stop);
/// Throws ImageNameTaken if the host would be worse off with `incoming` in the place of `held`.
void requireNoSetback(const HostFacts& host, const ImageFacts& held, const ImageFacts& incoming);

} // namespace rockyard
