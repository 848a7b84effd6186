#pragma once

#include "core/model/LaunchPlan.h"

namespace rockyard {

/// Warns of chosen GPUs that the image has no code for. `env` is what the user sets.
QStringList targetWarnings(const ImageFacts& image, const std::vector<Gpu>& gpus, const QMap<QString, QString>& env);

/// Warns if this ROCm doesn't suit the host's driver or the chosen GPUs. An empty version suits all.
QStringList rocmWarnings(const QString& version, const HostFacts& host, const std::vector<Gpu>& gpus);

} // namespace rockyard
