#include "core/launch/Profiles.h"

#include "core/base/Text.h"
#include "core/inventory/Inventory.h"

namespace rockyard {

void saveProfile(const Services& services, LaunchProfile profile)
{
    static const QRegularExpression form(R"(\A\P{Cc}{1,60}\z)");
    profile.name = profile.name.trimmed();
    if (!form.match(profile.name).hasMatch()) {
        throw Error(tr("'%1' can't name a profile.").arg(profile.name.left(80)),
                    tr("Use one line of up to 60 characters."));
    }
    if (!isSquashFile(profile.request.image)) {
        requireImageReference(profile.request.image);
    }
    profile.request.host = storedHost(services, profile.request.host).name;
    services.database.saveProfile(profile);
}

QString lastLaunchName(const QString& image)
{
    return "last " + imageStem(image).section('_', -1).left(50);
}

LaunchProfile lastLaunchOf(LaunchRequest request)
{
    const QStringList names = std::exchange(request.options.env, {}).keys();
    return {lastLaunchName(request.image), request, names};
}

LaunchProfile findProfile(const Services& services, const QString& host, const QString& name)
{
    QStringList names;
    for (const LaunchProfile& profile : profilesFor(services.database.profiles(), {storedHost(services, host).name})) {
        if (profile.name == name) {
            return profile;
        }
        names << profile.name;
    }
    throw Error(tr("%1 has no profile called '%2'.").arg(host, name),
                names.isEmpty() ? tr("Save one from a launch first.") : suggestion(name, names));
}

std::vector<LaunchProfile> profilesFor(std::vector<LaunchProfile> profiles, const LaunchRequest& subject)
{
    std::erase_if(profiles, [&](const LaunchProfile& profile) {
        return profile.request.host != subject.host ||
               (!subject.image.isEmpty() && shortImageName(profile.request.image) != shortImageName(subject.image));
    });
    for (LaunchProfile& profile : profiles) {
        profile.request.imageId = subject.imageId;
    }
    return profiles;
}

} // namespace rockyard
