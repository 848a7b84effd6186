#pragma once

#include "core/files/Download.h"
#include "core/inventory/Services.h"

/// What a run writes to ROCKYARD_OUTPUT.
namespace rockyard {

inline constexpr int mostOutputsListed = 1000;

/// Its files at any depth, by name. With more than mostOutputsListed, any that many.
std::vector<DescribedFile> listOutputs(Services& services, const Job& job, const std::stop_token& stop);

/// Leaves them in `folder`, also while the run goes on. A file from an earlier fetch is brought up to date, unless it
/// has been changed here. For any other that is in the way, it throws WouldOverwrite.
Transfer fetchOutputs(Services& services, const Job& job, const QString& folder, bool replaces,
                      const FileProgress& progress, const std::stop_token& stop);

/// The name of a folder for the outputs of one run among several.
QString outputsName(const Job& job);

} // namespace rockyard
