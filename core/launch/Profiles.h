#pragma once

#include "core/inventory/Services.h"

namespace rockyard {

/// Takes the place of the host's profile of that name, and becomes the most recent.
void saveProfile(const Services& services, LaunchProfile profile);
/// The profile that keeps the settings of an image's last launch, when the user gave them no name.
QString lastLaunchName(const QString& image);
/// That profile, which has no variable's value.
LaunchProfile lastLaunchOf(LaunchRequest request);
/// Throws an Error that suggests the nearest name.
LaunchProfile findProfile(const Services& services, const QString& host, const QString& name);

/// Those for the subject's host, and for its image if it names one. Each gets the subject's image id.
std::vector<LaunchProfile> profilesFor(std::vector<LaunchProfile> profiles, const LaunchRequest& subject);

} // namespace rockyard
