#include "core/runs/NetworkChecks.h"

#include "core/probe/FileLines.h"

namespace rockyard {
namespace {

using CheckState = NetworkFinding::State;

/// RoCE v2 can be routed. Its entry for an IPv4 address is the usual one, and some NICs have only one for IPv6.
std::optional<int> fittingGid(const FileLines& files, const QString& device)
{
    std::map<std::pair<int, int>, int> byMerit;
    for (const QString& path : files.paths(device + "/ports/1/gid_attrs/types/")) {
        const int index = path.section('/', -1).toInt();
        const QString gid = files.text(QString("%1/ports/1/gids/%2").arg(device).arg(index));
        if (files.text(path).contains("v2") && !gid.isEmpty() && !gid.startsWith("fe80:")) {
            byMerit[{gid.startsWith("0000:0000:0000:0000:0000:ffff:") ? 0 : 1, index}] = index;
        }
    }
    return byMerit.empty() ? std::nullopt : std::optional(byMerit.begin()->second);
}

NetworkFinding judgeGids(NetworkHost& host, const std::vector<RdmaDevice>& active)
{
    const FileLines files(host.rdmaFiles);
    QStringList lacking;
    QStringList each;
    for (const RdmaDevice& device : active) {
        if (device.link != "Ethernet") {
            continue;
        }
        if (const std::optional<int> index = fittingGid(files, device.name)) {
            host.gidIndices[device.name] = *index;
            each << tr("%1 for %2").arg(*index).arg(device.name);
        } else {
            lacking << device.name;
        }
    }
    if (!lacking.isEmpty()) {
        return {"gid", CheckState::Warning, tr("On %1, %2 has no RoCE v2 address.").arg(host.name, lacking.join(", ")),
                tr("An administrator must give its interface an IP address. Or leave it out with NCCL_IB_HCA.")};
    }
    if (each.isEmpty()) {
        return {"gid", CheckState::Passed, tr("InfiniBand needs none.")};
    }
    if (const std::optional<int> index = host.gidIndex()) {
        return {"gid", CheckState::Passed, tr("Index %1 is RoCE v2. Runs get it as NCCL_IB_GID_INDEX.").arg(*index)};
    }
    return {"gid", CheckState::Warning,
            tr("The devices of %1 need different GID indices: %2.").arg(host.name, each.join(", ")),
            tr("Leave NCCL_IB_GID_INDEX unset, so that RCCL picks one for each.")};
}

NetworkFinding explainUnseen(const NetworkHost& host, const QStringList& unseen, const QString& verbs)
{
    static const QRegularExpression mismatch(R"(Driver (\S+) does not support the kernel ABI of (\d+))");
    const QString loss =
        tr("The container on %1 does not see %2, so RCCL would fall back to TCP, 15 to 50 times slower.")
            .arg(host.name, unseen.join(", "));
    if (const QRegularExpressionMatch found = mismatch.match(verbs); found.hasMatch()) {
        return {"rdma", CheckState::Failed, loss,
                tr("The image's %1 library does not fit the host's driver, whose ABI is %2. Install the host's release "
                   "of it in the image, or mount the host's file over the image's.")
                    .arg(found.captured(1), found.captured(2))};
    }
    return {"rdma", CheckState::Failed, loss,
            verbs.contains("no libibverbs")
                ? tr("The image has no libibverbs. Add libibverbs1 and ibverbs-providers to it.")
                : tr("The image has no library for that NIC. Add ibverbs-providers, or the one of the NIC's maker.")};
}

QString describeKilobytes(const QString& limit)
{
    return limit == "unlimited" ? tr("no limit") : formatBytes(limit.toLongLong() << 10);
}

QString firmwareOf(const NetworkHost& host)
{
    const FileLines files(host.rdmaFiles);
    QStringList versions;
    for (const QString& path : files.paths({}, "/fw_ver")) {
        versions << files.text(path);
    }
    versions.sort();
    versions.removeDuplicates();
    return versions.join(", ");
}

TextMap comparedFacts(const NetworkHost& host, const HostFacts& facts)
{
    return {{tr("GPU targets"), facts.targets().join(", ")},
            {tr("GPU driver"), facts.amdDriver.version + facts.nvidiaDriver.version},
            {tr("kernel"), facts.kernel},
            {tr("ROCm"), host.container.text("rocm")},
            {tr("NIC firmware"), firmwareOf(host)},
            {tr("RDMA devices"), QString::number(host.devices.size())},
            {tr("MTU"), host.mtu},
            {tr("locked memory"), describeKilobytes(host.container.text("lockedKilobytes"))}};
}

std::optional<double> numberIn(const QString& output, const QRegularExpression& pattern, double factor)
{
    const double number = pattern.match(output).captured(1).toDouble();
    return number > 0 ? std::optional(number * factor) : std::nullopt;
}

} // namespace

void judgeRdma(NetworkHost& host, const HostFacts& facts, const QString& verbs)
{
    std::vector<RdmaDevice> active = facts.rdma;
    std::erase_if(active, [](const RdmaDevice& device) { return !device.active; });
    if (active.empty()) {
        host.findings.push_back({"rdma", facts.rdma.empty() ? CheckState::Skipped : CheckState::Warning,
                                 facts.rdma.empty()
                                     ? tr("%1 has no RDMA device, so traffic goes by TCP.").arg(host.name)
                                     : tr("No RDMA link of %1 is up, so traffic goes by TCP.").arg(host.name),
                                 facts.rdma.empty() ? QString() : tr("Have its cables and its switch checked.")});
        return;
    }
    QStringList listed;
    for (const QString& line : verbs.split('\n')) {
        listed << line.simplified().section(' ', 0, 0);
    }
    QStringList unseen;
    for (const RdmaDevice& device : active) {
        (listed.contains(device.name) ? host.devices : unseen) << device.name;
    }
    if (verbs.contains("no way to ask")) {
        host.findings.push_back({"rdma", CheckState::Warning,
                                 tr("Whether the container on %1 sees the RDMA devices is not known.").arg(host.name),
                                 tr("Add ibverbs-utils or python3 to the image.")});
    } else if (unseen.isEmpty()) {
        host.findings.push_back(
            {"rdma", CheckState::Passed, tr("The container sees %1.").arg(host.devices.join(", "))});
    } else {
        host.findings.push_back(explainUnseen(host, unseen, verbs));
    }
    host.findings.push_back(judgeGids(host, active));
}

void judgeLimits(NetworkHost& host, const HostFacts& facts)
{
    constexpr qint64 leastKilobytes = 1 << 20;
    const Fields& inside = host.container;
    const QString locked = inside.text("lockedKilobytes");
    const QString shared = describeKilobytes(inside.text("sharedKilobytes"));
    NetworkFinding finding{"limits", CheckState::Passed,
                           tr("Locked memory: %1. Shared memory: %2. Open files: %3.")
                               .arg(describeKilobytes(locked), shared, inside.text("openFiles"))};
    if (!facts.rdma.empty() && locked != "unlimited" && locked.toLongLong() < leastKilobytes) {
        finding = {"limits", CheckState::Failed,
                   tr("A container on %1 may lock only %2, which is too little for RDMA.")
                       .arg(host.name, describeKilobytes(locked)),
                   tr("An administrator must set memlock to unlimited in /etc/security/limits.conf.")};
    } else if (inside.number("sharedKilobytes") < leastKilobytes) {
        finding = {"limits", CheckState::Warning,
                   tr("A container on %1 has only %2 of shared memory.").arg(host.name, shared),
                   tr("RCCL and PyTorch's data loaders need some gigabytes.")};
    }
    host.findings.push_back(finding);
}

void judgeAgreement(Network& network, const std::vector<HostFacts>& facts)
{
    const NetworkHost& first = network.hosts.front();
    const TextMap usual = comparedFacts(first, facts.front());
    for (std::size_t rank = 1; rank < facts.size(); ++rank) {
        NetworkHost& host = network.hosts[rank];
        const TextMap own = comparedFacts(host, facts[rank]);
        QStringList differences;
        for (const auto& [what, value] : own.asKeyValueRange()) {
            if (value != usual[what] && !value.isEmpty() && !usual[what].isEmpty()) {
                differences << tr("%1 (%2 against %3)").arg(what, value, usual[what]);
            }
        }
        host.findings.push_back(
            differences.isEmpty()
                ? NetworkFinding{"versions", CheckState::Passed,
                                 tr("Its versions and limits match those of %1.").arg(first.name)}
                : NetworkFinding{"versions", CheckState::Warning,
                                 tr("%1 differs from %2 in: %3.").arg(host.name, first.name, differences.join(", ")),
                                 tr("If a run hangs or is slow, look there first.")});
    }
}

std::optional<double> readPerftest(const QString& output)
{
    static const QRegularExpression row(R"(BW average\[Gb/sec\].*\n(?:.*\n)*? *\d+\s+\d+\s+[\d.]+\s+([\d.]+))");
    return numberIn(output, row, 1);
}

std::optional<double> readRcclTests(const QString& output)
{
    static const QRegularExpression summary(R"(# Avg bus bandwidth\s*: ([\d.e+-]+))");
    return numberIn(output, summary, 8);
}

} // namespace rockyard
