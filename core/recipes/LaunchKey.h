#pragma once

#include "core/base/Yaml.h"
#include "core/model/ImageFacts.h"

/// A recipe's `launch`. It travels in a label that all users of the image can read.
namespace rockyard {

LaunchDefaults readLaunch(const YamlValue& value);
void requireLaunch(const LaunchDefaults& launch);
/// A line for each folder, secret and right that it gives a container.
QStringList describeLaunchAccess(const LaunchDefaults& launch);

} // namespace rockyard
