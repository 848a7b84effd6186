#include "core/backends/slurm/Nodes.h"

#include "core/base/Scripts.h"

namespace rockyard {

EngineFacts engineOfLoginNode(const Account& account, const QString& version, const Fields& about)
{
    return {.builder = Builder::Podman,
            .command = {"sh", "-c", hostScript("slurm/archive-command"), "archives"},
            .version = version,
            .rootless = true,
            .storageFolder = account.home + "/.local/state/rockyard/images",
            .freeBytes = about.number("freeBlocks") * about.number("blockBytes"),
            .isLoginNode = true};
}

HostFacts factsOfComputeNode(const HostFacts& login)
{
    return {.hostName = login.hostName,
            .account = login.account,
            .engine = EngineFacts{
                .builder = Builder::Podman, .command = {"podman", "--cgroup-manager=cgroupfs"}, .rootless = true}};
}

} // namespace rockyard
