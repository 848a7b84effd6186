#pragma once

#include "core/model/HostFacts.h"
#include "core/runs/Network.h"

/// What follows from the answers of hosts and their containers. Each adds its findings, and asks no host.
namespace rockyard {

/// `verbs` is what the container's libibverbs has said. It also sets the host's devices and GID indices.
void judgeRdma(NetworkHost& host, const HostFacts& facts, const QString& verbs);
void judgeLimits(NetworkHost& host, const HostFacts& facts);
/// Compares each host with the first.
void judgeAgreement(Network& network, const std::vector<HostFacts>& facts);

/// The average of ib_write_bw, and the bus bandwidth of all_reduce_perf, both in gigabits a second.
std::optional<double> readPerftest(const QString& output);
std::optional<double> readRcclTests(const QString& output);

} // namespace rockyard
