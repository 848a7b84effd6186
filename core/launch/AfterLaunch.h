#pragma once

#include "core/launch/Launch.h"
#include "core/logs/Diagnoser.h"

/// What follows a launch, and need not hold up its prompt.
namespace rockyard {

struct GpuCheck {
    QStringList passed; ///< The tools that used the GPUs. Empty, without a failure, if the image has none.
    std::optional<Error> failure;
    QStringList warnings; ///< About the ROCm that was found inside, and other users of the GPUs.
};

/// Runs rocminfo or nvidia-smi, and a small PyTorch operation, as far as the image has them.
GpuCheck checkGpus(const Launched& launched, const Folders& folders, const std::stop_token& stop);
/// Reads the output of launch/check-gpus.sh.
GpuCheck readGpuCheck(const Sections& output, const Launched& launched, const Diagnoser& diagnoser);

/// Gives the workspace a checkout of each editable component that it lacks, and has Python use those.
/// `report` is told of each before its turn.
void setUpEditable(const Launched& launched, const Folders& folders, const std::function<void(const QString&)>& report,
                   const std::stop_token& stop);

/// For a launch that opens no shell: runs the setup unless it has run, then starts the command in the background.
void startUnattended(const Launched& launched, const std::stop_token& stop);

} // namespace rockyard
