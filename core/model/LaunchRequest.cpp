#include "core/model/LaunchRequest.h"

#include "core/base/Text.h"

namespace rockyard {
namespace {

TextMap entriesOver(const TextMap& own, TextMap usual, const QStringList& without)
{
    usual.removeIf([&without](const TextMap::iterator& entry) { return without.contains(entry.key()); });
    usual.insert(own);
    return usual;
}

/// Those of `wanted` that `usual` lacks. The names that only `usual` has go to `without`.
TextMap entriesBeyond(TextMap wanted, const TextMap& usual, QStringList& without)
{
    for (const auto& [name, value] : usual.asKeyValueRange()) {
        if (!wanted.contains(name)) {
            without << name;
        } else if (wanted[name] == value) {
            wanted.remove(name);
        }
    }
    return wanted;
}

template <class Value>
std::optional<Value> unlessUsual(const Value& wanted, const Value& usual)
{
    return wanted == usual ? std::nullopt : std::optional(wanted);
}

bool hasMountAt(const std::vector<Mount>& mounts, const QString& place)
{
    return std::ranges::count(mounts, place, &Mount::place) > 0;
}

} // namespace

LaunchDefaults LaunchOptions::over(const LaunchDefaults& defaults) const
{
    const bool choosesMemory = hostIpc || sharedGigabytes > 0;
    LaunchDefaults chosen{.workspace = workspace.value_or(defaults.workspace),
                          .ports = ports.value_or(defaults.ports),
                          .debug = debug.value_or(defaults.debug),
                          .rdma = rdma.value_or(defaults.rdma),
                          .sync = sync.value_or(defaults.sync),
                          .syncTarget = defaults.syncTarget,
                          .mounts = defaults.mounts,
                          .env = entriesOver(env, defaults.env, without),
                          .secrets = entriesOver(secrets, defaults.secrets, without + env.keys()),
                          .limits = entriesOver(limits, defaults.limits, without),
                          .hostNetwork = hostNetwork.value_or(defaults.hostNetwork),
                          .hostIpc = choosesMemory ? hostIpc : defaults.hostIpc,
                          .sharedGigabytes = choosesMemory ? sharedGigabytes : defaults.sharedGigabytes,
                          .workdir = workdir.value_or(defaults.workdir),
                          .setup = setup.value_or(defaults.setup),
                          .command = command.value_or(defaults.command),
                          .entrypoint = entrypoint.value_or(defaults.entrypoint)};
    std::erase_if(chosen.mounts, [this](const Mount& mount) {
        return without.contains(mount.place()) || without.contains(mount.source) || hasMountAt(mounts, mount.place());
    });
    chosen.mounts.insert(chosen.mounts.end(), mounts.begin(), mounts.end());
    return chosen;
}

void LaunchOptions::choose(const LaunchDefaults& wanted, const LaunchDefaults& defaults)
{
    workspace = unlessUsual(wanted.workspace, defaults.workspace);
    ports = unlessUsual(wanted.ports, defaults.ports);
    debug = unlessUsual(wanted.debug, defaults.debug);
    rdma = unlessUsual(wanted.rdma, defaults.rdma);
    hostNetwork = unlessUsual(wanted.hostNetwork, defaults.hostNetwork);
    workdir = unlessUsual(wanted.workdir, defaults.workdir);
    setup = unlessUsual(wanted.setup, defaults.setup);
    command = unlessUsual(wanted.command, defaults.command);
    entrypoint = unlessUsual(wanted.entrypoint, defaults.entrypoint);

    const bool isUsualMemory = wanted.hostIpc == defaults.hostIpc && wanted.sharedGigabytes == defaults.sharedGigabytes;
    hostIpc = !isUsualMemory && wanted.hostIpc;
    sharedGigabytes = isUsualMemory ? 0 : wanted.sharedGigabytes;
    if (!isUsualMemory && !hostIpc && sharedGigabytes == 0) {
        sharedGigabytes = usualSharedGigabytes;
    }

    without.clear();
    env = entriesBeyond(wanted.env, defaults.env, without);
    secrets = entriesBeyond(wanted.secrets, defaults.secrets, without);
    limits = entriesBeyond(wanted.limits, defaults.limits, without);
    mounts = wanted.mounts;
    for (const Mount& usual : defaults.mounts) {
        if (!hasMountAt(wanted.mounts, usual.place())) {
            without << usual.place();
        }
        std::erase(mounts, usual);
    }
}

LaunchOptions LaunchOptions::withVariablesOf(const LaunchDefaults& defaults) const
{
    const LaunchDefaults chosen = over(defaults);
    LaunchOptions options = *this;
    options.env = chosen.env;
    options.secrets = chosen.secrets;
    return options;
}

} // namespace rockyard
