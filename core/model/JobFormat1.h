#pragma once

#include <QString>

#include <nlohmann/json_fwd.hpp>

/// Opens the job folders of format 1. All of them are builds, and their events have English headings for keys.
namespace rockyard {

void upgradeFormat1Record(nlohmann::json& record);
/// For what follows the arrow of a log's line. Empty if that is no event.
QString keyOfFormat1Heading(const QString& heading);

} // namespace rockyard
