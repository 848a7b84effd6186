#include "core/launch/Launch.h"

#include "core/backends/ImageVariables.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/files/SyncedFolders.h"
#include "core/images/Images.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageUpdate.h"
#include "core/launch/Mounts.h"
#include "core/launch/Planning.h"
#include "core/launch/SyncedLaunch.h"
#include "core/launch/UserHome.h"
#include "core/launch/Variables.h"
#include "core/logs/Diagnoser.h"

namespace rockyard {
namespace {

void runTogether(const std::vector<std::function<void()>>& steps)
{
    runConcurrently(steps.size(), [&steps](std::size_t index) { steps[index](); });
}

QString freeContainerName(const HostFacts& host, const QString& image, const std::vector<Container>& taken)
{
    static const QRegularExpression unfit("[^A-Za-z0-9_.-]+");
    const QString stem = QString("%1-%2").arg(imageStem(image).section('_', -1), host.account.name).replace(unfit, "-");
    QString name = stem;
    for (int number = 2; std::ranges::count(taken, name, &Container::name) > 0; ++number) {
        name = QString("%1-%2").arg(stem).arg(number);
    }
    return name;
}

// Only what the user chose goes in. Sizes and limits shift with the host's kernel, and make no other container.
QString settingsHash(const HostFacts& host, const ImageFacts& image, LaunchOptions options)
{
    const LaunchDefaults chosen = options.over(image.launch);
    options.choose(chosen, image.launch);
    options.workspace =
        chosen.workspace.isEmpty() ? QString() : resolveMounts({{chosen.workspace}}, host.account.home)[0].source;
    options.mounts = resolveMounts(options.mounts, host.account.home);
    options.ports = chosen.ports;
    options.debug = chosen.debug;
    options.rdma = chosen.rdma;
    // A container that was given free GPUs keeps them, busy as it now makes them.
    if (freeGpusWanted(options.gpus) == 0 && !(host.isWsl && options.gpus == "none")) {
        for (const Gpu& gpu : selectGpus(host, std::exchange(options.gpus, {}))) {
            options.gpus += stableName(gpu) + (gpu.isAmd() ? gpu.device : gpu.id);
        }
    }
    return shortHash(image.id + options.toText());
}

void setUpUser(const Launched& launched, const std::stop_token& stop)
{
    const QStringList words = userSetUpArguments(launched.host.facts, launched.plan);
    launched.host.askThroughScript(
        launched.host.callInside(launched.container, {"--user", "0:0"}, "launch/set-up-user", words),
        tr("set up your user in the container"), stop);
}

QStringList devicesThatOpen(const Launched& launched, const std::stop_token& stop)
{
    if (launched.plan.devices.isEmpty()) {
        return {};
    }
    const Command open = launched.host.callInside(launched.container, {}, "launch/open-devices", launched.plan.devices);
    return plainText(launched.host.askThroughScript(open, tr("check the devices"), stop))
        .split('\n', Qt::SkipEmptyParts);
}

// Also for a container that exists: it may come from the copied command, or from a launch that was cut off.
void prepareContainer(Launched& launched, const std::stop_token& stop)
{
    runTogether({[&] { setUpUser(launched, stop); }, [&] { launched.devices = devicesThatOpen(launched, stop); }});
    if (!cacheSeeder(launched.plan.arguments()).isEmpty()) {
        launched.host.askThroughScript(launched.host.callInside(launched.container, {}, "launch/enter", {"true"}),
                                       tr("fill your caches"), stop);
    }
}

/// A running container may be what keeps its GPUs busy. Those of a stopped one may have gone to others.
bool stillHasFreeGpus(const HostSession& host, const Container& container, int wanted, const std::stop_token& stop)
{
    if (std::ssize(container.gpus) != wanted || container.running) {
        return std::ssize(container.gpus) == wanted;
    }
    const LiveUse use = refreshLiveUse(*host.connection, host.facts, {}, stop);
    return std::ranges::all_of(container.gpus, [&use](const Gpu& gpu) { return isFreeToPick(gpu, use); });
}

/// Those between `run` and the image.
QStringList persistentFlags(const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                            const LaunchPlan& plan)
{
    const QString name =
        request.containerName.isEmpty() ? freeContainerName(host, request.image, {}) : request.containerName;
    // The name is also the host name inside, so that the prompt says where the shell is.
    QStringList words{"--detach", "--name", name, "--hostname", name.left(63)};
    if (plan.arguments().contains("--network=host")) {
        words << "--add-host" << name.left(63) + ":127.0.0.1";
    }
    const std::initializer_list<std::pair<QString, QString>> labels{
        {containerImageLabel, request.image},
        {containerSettingsLabel, settingsHash(host, image, request.options)},
        {containerGpusLabel, stableNames(plan.gpus)}};
    words << "--label" << ownerLabel(host.account) << "--label" << portsLabel(plan.ports);
    for (const auto& [label, value] : labels) {
        words << "--label" << label + '=' + value;
    }
    if (const QString folder = request.options.sync.value_or(QString()); !folder.isEmpty()) {
        words << "--label" << QString("%1=%2").arg(containerSyncLabel, syncIdOf(folder));
    }
    return words << plan.arguments();
}

void createContainer(Launched& launched, const LaunchRequest& request, const QStringList& labels,
                     const std::stop_token& stop)
{
    const HostSession& host = launched.host;
    const QStringList& engine = host.facts.requireEngine().command;
    const QString attempt = "org.rockyard.attempt=" + randomToken();
    const QStringList run =
        QStringList{"--label=" + attempt}
        << labels
        << persistentFlags(host.facts, launched.image, request, withoutVariables(launched.plan, request.options))
        << launched.image.id << "infinity";
    checkMounts(*host.connection, launched.plan, stop);
    labelHomeVolume(host, launched.plan, stop);
    try {
        const QStringList first{shellJoin(engine), stageVariables(*host.connection, request.options.env, stop)};
        host.askThroughScript({hostScript("launch/run-container"), first + run}, tr("start a container"), stop);
        prepareContainer(launched, stop);
    } catch (const std::exception&) {
        host.connection->run({hostScript("launch/remove-attempt"), QStringList{attempt} + engine}, {});
        throw;
    }
}

/// Of all the GPUs it takes those that are left. A choice among them can't be changed for the user.
QString gpusThatSpareOthers(const HostFacts& host, const QString& list, const LiveUse& use)
{
    const std::vector<Gpu> wanted = selectGpus(host, list, use);
    const std::vector<Gpu> left = gpusOpenTo(host.account, wanted, use);
    if (left.size() == wanted.size()) {
        return list;
    }
    if (left.empty() || (list != "all" && list != discreteGpus)) {
        std::vector<Gpu> taken = wanted;
        std::erase_if(taken, [&](const Gpu& gpu) { return isOpenTo(host.account, gpu, use); });
        throw GpusTaken((taken.size() == 1 ? tr("%1 on %2 is not free.") : tr("%1 on %2 are not free."))
                            .arg(describeGpus(taken), host.hostName),
                        sharingWarnings(taken, use, host.account).join(' '));
    }
    return stableNames(left);
}

/// `remember` gets the hash of a new container's settings, before that is made.
void startOrCreate(Launched& launched, LaunchRequest request, const std::vector<Container>& existing,
                   const LiveUse& use, const std::function<void(const QString&)>& remember, const std::stop_token& stop)
{
    const HostSession& host = launched.host;
    const QString settings = settingsHash(host.facts, launched.image, request.options);
    const int wantedFree = freeGpusWanted(request.options.gpus);
    const auto same = std::ranges::find_if(existing, [&](const Container& container) {
        return (container.settingsHash == settings || (request.sparesOthers && container.narrowedFrom == settings)) &&
               (request.containerName.isEmpty() || request.containerName == container.name) &&
               (wantedFree == 0 || stillHasFreeGpus(host, container, wantedFree, stop));
    });
    if (same != existing.end()) {
        if (request.sparesOthers && !request.agreesToShare && !same->running) {
            gpusThatSpareOthers(host.facts, stableNames(same->gpus), use);
        }
        if (wantedFree > 0 || same->settingsHash != settings) {
            request.options.gpus = stableNames(same->gpus);
        }
        launched.plan = planOnHost(host, launched.image, request.options, true, stop);
        launched.container = same->name;
        startContainer(host, *same, stop);
        prepareContainer(launched, stop);
        return;
    }
    if (std::ranges::count(existing, request.containerName, &Container::name) > 0) {
        throw Error(tr("The container %1 exists already, with another image, other settings or other GPUs.")
                        .arg(request.containerName),
                    tr("Open a shell in it, remove it, or choose another name under Container's name (--name)."));
    }
    if (request.containerName.isEmpty()) {
        request.containerName = freeContainerName(host.facts, request.image, existing);
    }
    launched.container = request.containerName;
    const QString asked = request.options.gpus;
    request.options.gpus =
        request.sparesOthers && !request.agreesToShare ? gpusThatSpareOthers(host.facts, asked, use) : asked;
    launched.plan = planOnHost(host, launched.image, request.options, true, stop);
    QStringList labels;
    if (request.options.gpus != asked) {
        labels << QString("--label=%1=%2").arg(containerNarrowedLabel, settings);
        launched.plan.notes
            << tr("The container has %1, since the others are not free.").arg(describeGpus(launched.plan.gpus));
    }
    remember(settingsHash(host.facts, launched.image, request.options));
    createContainer(launched, request, labels, stop);
}

} // namespace

void requireContainerName(const QString& name)
{
    static const QRegularExpression form(R"(\A([A-Za-z0-9][A-Za-z0-9_.-]{1,199})?\z)");
    if (!form.match(name).hasMatch()) {
        throw Error(tr("'%1' is not a container name.").arg(name.left(200)),
                    tr("Use two or more letters, digits, dots, dashes and underscores."));
    }
}

LaunchPlan planOnHost(const HostSession& host, const ImageFacts& image, const LaunchOptions& options, bool persistent,
                      const std::stop_token& stop)
{
    const LiveUse use =
        freeGpusWanted(options.gpus) > 0 ? refreshLiveUse(*host.connection, host.facts, {}, stop) : LiveUse();
    return planLaunch(host.facts, image, options, persistent ? Lifetime::Persistent : Lifetime::OneCommand, use);
}

QStringList launchCommand(const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                          const LaunchPlan& plan)
{
    return QStringList(host.requireEngine().command)
           << "run" << persistentFlags(host, image, request, plan)
           << (request.imageId.isEmpty() ? request.image : request.imageId) << "infinity";
}

Launched launchContainer(Services& services, LaunchRequest request, const std::stop_token& stop)
{
    requireContainerName(request.containerName);
    // What is known of the engine lets the image and the containers be read while the GPUs are probed again.
    const std::optional<HostSession> recent = connectIfProbed(services, request.host, stop);
    const HostSession known = recent ? *recent : probeHostNow(services, request.host, stop);
    Launched launched;
    std::vector<Container> existing;
    LiveUse use;
    runTogether({[&] {
                     use = request.sparesOthers && !known.facts.gpus.empty()
                               ? refreshLiveUse(*known.connection, known.facts, {}, stop)
                               : LiveUse();
                 },
                 [&] { launched.host = recent ? refreshForLaunch(known, stop) : known; },
                 [&] { launched.image = requireImage(known, request, stop); },
                 [&] { existing = listContainers(known, Whose::Ours, stop); }});
    LaunchRequest asked = request;
    asked.host = known.facts.hostName;
    request.options = withSecretValues(services, request.options.withVariablesOf(launched.image.launch), stop);
    request.options = withSyncedFolder(services.folders, request.options, launched.image);
    launched.syncedFolder = request.options.sync.value_or(QString());
    const QStringList syncNotes = syncBeforeLaunch(services, request, stop);
    asked.options.sync = asked.options.sync ? std::optional(launched.syncedFolder) : std::nullopt;
    const auto start = [&] {
        startOrCreate(
            launched, request, existing, use,
            [&](const QString& settings) { rememberLaunch(services.folders, settings, asked); }, stop);
    };
    try {
        const auto old = std::ranges::find(existing, request.containerName, &Container::name);
        if (request.replacesContainer && old != existing.end() && !launched.image.id.endsWith(old->imageId)) {
            const Container replaced = std::move(*old);
            existing.erase(old);
            replaceContainer(launched.host, replaced, start, stop);
        } else {
            start();
        }
        launched.plan.notes << syncNotes;
    } catch (const GpusTaken&) {
        throw;
    } catch (const Unreachable&) {
        throw;
    } catch (const Error& error) {
        throw Diagnoser(services.folders).explained(error);
    }
    QStringList closed = launched.plan.devices;
    closed.removeIf([&](const QString& path) { return launched.devices.contains(path); });
    if (!closed.isEmpty()) {
        launched.plan.notes.prepend(tr("These devices can't be opened in the container: %1.").arg(closed.join(", ")));
    }
    return launched;
}

} // namespace rockyard
