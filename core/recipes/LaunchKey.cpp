#include "core/recipes/LaunchKey.h"

#include "core/inventory/NamedSecrets.h"
#include "core/model/Limits.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Tokens.h"
#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

void refuseTokenInLaunch(const QString& text)
{
    if (holdsKnownToken(text)) {
        throw Error(tr("The launch settings hold a token, which all users of the image could read."),
                    tr("Save it with 'rockyard-cli secret set NAME', and give that name under 'secrets' in the "
                       "recipe's launch settings."));
    }
}

void requireMountText(const QString& text)
{
    static const QRegularExpression whole(R"(\A(~|~?/\P{Cc}*)\z)");
    if (const Mount mount = parseMount(text); !mount.source.contains(whole) || !mount.place().contains(whole)) {
        throw Error(tr("'%1' is not a mount.").arg(text.left(200)),
                    tr("Write it as PATH[:TARGET][:ro], and start each path with / or ~/."));
    }
}

void requireSharedGigabytes(const QString& text)
{
    if (!text.isEmpty() && (text.toInt() < 1 || text.toInt() > 65536)) {
        throw Error(tr("'%1' is not a size of shared memory.").arg(text.left(80)),
                    tr("Give a whole number of gigabytes."));
    }
}

void requireLaunchVariable(const QString& name, const QString& value)
{
    requireVariable(name, value);
    refuseTokenInLaunch(value);
}

void requireLaunchSecret(const QString& variable, const QString& secret)
{
    requireLaunchVariable(variable, secret);
    requireSecretName(secret);
}

TextMap readCheckedMap(const YamlValue& map, void (*rule)(const QString&, const QString&))
{
    for (const YamlValue& entry : map.entries()) {
        const QString value = entry.text();
        checkAtLine(entry, [&] { rule(entry.key(), value); });
    }
    return readTextMap(map);
}

} // namespace

LaunchDefaults readLaunch(const YamlValue& value)
{
    value.allowKeys({"workspace", "ports", "debug", "rdma", "sync", "syncTarget", "mounts", "env", "secrets", "limits",
                     "hostNetwork", "hostIpc", "shmSize", "workdir", "setup", "command", "entrypoint"});
    LaunchDefaults launch{.workspace = readText(value["workspace"], requireWorkspace),
                          .debug = value["debug"].flag(),
                          .rdma = value["rdma"].flag(),
                          .sync = value["sync"].text(),
                          .syncTarget = value["syncTarget"].text(),
                          .env = readCheckedMap(value["env"], requireLaunchVariable),
                          .secrets = readCheckedMap(value["secrets"], requireLaunchSecret),
                          .limits = readCheckedMap(value["limits"], requireLimit),
                          .hostNetwork = value["hostNetwork"].flag(),
                          .hostIpc = value["hostIpc"].flag(),
                          .sharedGigabytes = readText(value["shmSize"], requireSharedGigabytes).toInt(),
                          .workdir = readText(value["workdir"], requireWorkdir),
                          .setup = readText(value["setup"], refuseTokenInLaunch),
                          .command = readText(value["command"], refuseTokenInLaunch),
                          .entrypoint = value["entrypoint"].flag()};
    for (const QString& port : readTexts(value["ports"], requirePort)) {
        launch.ports << port.toInt();
    }
    std::ranges::transform(readTexts(value["mounts"], requireMountText), std::back_inserter(launch.mounts), parseMount);
    checkAtLine(value, [&] { requireLaunch(launch); });
    return launch;
}

void requireLaunch(const LaunchDefaults& launch)
{
    requireWorkspace(launch.workspace);
    requireWorkdir(launch.workdir);
    refuseTokenInLaunch(launch.setup + '\n' + launch.command);
    readLimits(launch.limits);
    std::ranges::for_each(launch.mounts, requireMountText, &Mount::toText);
    for (const auto& [name, value] : launch.env.asKeyValueRange()) {
        requireLaunchVariable(name, value);
    }
    for (const auto& [variable, name] : launch.secrets.asKeyValueRange()) {
        requireLaunchSecret(variable, name);
    }
    if (launch.hostIpc && launch.sharedGigabytes > 0) {
        throw Error(tr("A container has either shared memory of its own or the host's."),
                    tr("Remove 'shmSize' or 'hostIpc'."));
    }
}

QStringList describeLaunchAccess(const LaunchDefaults& launch)
{
    QStringList access;
    const auto addIf = [&access](bool holds, const QString& line) {
        if (holds) {
            access << line;
        }
    };
    addIf(!launch.workspace.isEmpty(), tr("Mounts %1").arg(launch.workspace));
    addIf(!launch.sync.isEmpty(), tr("Sends this computer's folder %1 to the host at each launch").arg(launch.sync));
    for (const Mount& mount : launch.mounts) {
        access << (mount.readOnly ? tr("Mounts %1 at %2, read-only") : tr("Mounts %1 at %2, and may change it"))
                      .arg(mount.source, mount.place());
    }
    for (const int port : launch.ports) {
        access << tr("Opens port %1").arg(port);
    }
    addIf(launch.debug, tr("May debug and profile processes"));
    addIf(launch.rdma, tr("Uses the host's RDMA devices and network"));
    addIf(launch.hostNetwork, tr("Shares the host's network"));
    addIf(launch.hostIpc, tr("Shares the host's shared memory"));
    addIf(launch.entrypoint, tr("Runs the image's own entrypoint"));
    return access;
}

} // namespace rockyard
