#pragma once

#include "core/model/ContainerSpec.h"
#include "core/model/Job.h"

namespace rockyard {

/// The files of a run's job folder, for startJob.
struct RunFiles {
    const HostFacts& host;
    const Job& job;
    const ContainerSpec& spec;
    const LaunchOptions& options; ///< With the variables that the user gave.
    TextMap variables;            ///< Ours, the image's and the user's, without the secret ones.
    TextMap secrets;              ///< The value of each variable.
    QString line;                 ///< For a run without GPUs that waits for those before it in this line.

    TextMap make() const;
};

QString runContainerName(const Job& job);
bool isRunContainer(const QString& name);

} // namespace rockyard
