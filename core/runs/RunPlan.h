#pragma once

#include "core/launch/Allocation.h"
#include "core/runs/RunRequest.h"

/// From facts and options to a run's container, without asking a host. Each throws for options that can't be met.
namespace rockyard {

inline constexpr const char* outputInContainer = "/rockyard/output";

/// The host picks them when it is the run's turn.
struct GpuDemand {
    std::vector<Gpu> among;
    int count = 0;
    bool shares = false; ///< They were named, so only other runs keep it waiting.
};
GpuDemand demandOf(const HostFacts& host, const ImageFacts& image, const QString& list);

/// The container of `run`, which needs its folder, and its code if it has any. Its GPUs stand for those it will get.
ContainerSpec specifyRun(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                         const RunRecord& run);
/// The flags of the engine, or of the scheduler.
LaunchPlan planRun(const HostFacts& host, const ContainerSpec& spec, const LaunchOptions& options);

struct RunPreview {
    LaunchPlan plan;
    QStringList command; ///< One that does the same at once, for the user to read or to run.
};
/// For the request's first host. An image without an id is planned as one with no settings of its own.
RunPreview previewRun(const Folders& folders, const Host& host, const HostFacts& facts, ImageFacts image,
                      const RunRequest& request);

/// Where the host keeps the run's outputs and its working copy.
QString runFolderOf(const Host& host, const HostFacts& facts, const QString& jobId);
/// The whole path of what holds a frozen copy.
QString codeFolderOf(const HostFacts& host, const RunCode& code);

} // namespace rockyard
