#pragma once

#include "core/probe/LiveUse.h"

namespace rockyard {

/// All GPUs but an integrated one beside a discrete one.
inline constexpr const char* discreteGpus = "discrete";

/// Its PCI address, with `#` and its number for a partition. Indices and device paths shift when a GPU is split.
QString stableName(const Gpu& gpu);
/// In the form that selectGpus reads.
QString stableNames(const std::vector<Gpu>& gpus);

/// No process has it, or has this partition of it.
bool isFreeToPick(const Gpu& gpu, const LiveUse& use);

/// It is free, or only this user's own processes have it.
bool isOpenTo(const Account& account, const Gpu& gpu, const LiveUse& use);
std::vector<Gpu> gpusOpenTo(const Account& account, std::vector<Gpu> gpus, const LiveUse& use);
/// N for `free:N`, and zero for any other list.
int freeGpusWanted(const QString& list);

/// `list` is `all`, `discrete`, `none`, `free:N`, or indices, stable names and device paths with commas between.
/// Only `free:N` reads `use`.
std::vector<Gpu> selectGpus(const HostFacts& host, const QString& list, const LiveUse& use = {});

/// A sentence for each other user who has a process on one of `gpus`.
QStringList sharingWarnings(const std::vector<Gpu>& gpus, const LiveUse& use, const Account& account);

/// "GPU 1", "GPUs 0–3, 6", or nothing.
QString describeGpus(const std::vector<Gpu>& gpus);

} // namespace rockyard
