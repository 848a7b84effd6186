#include "core/launch/Containers.h"

#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/LooseJson.h"
#include "core/base/Scripts.h"
#include "core/launch/GpuChoice.h"

namespace rockyard {
namespace {

/// The device paths and NVIDIA names that a container was given.
QStringList devicesGiven(const QJsonObject& json)
{
    const QJsonValue settings = json["HostConfig"];
    QStringList given = settings["Privileged"].toBool() ? QStringList{"/dev/dri", "all"} : QStringList();
    for (const auto& device : settings["Devices"].toArray()) {
        given << device.toObject().value("PathOnHost").toString();
    }
    for (const auto& request : settings["DeviceRequests"].toArray()) {
        const QJsonObject fields = request.toObject();
        given << jsonStrings(fields["DeviceIDs"]) << QString(fields["Count"].toInt() < 0 ? "all" : "");
    }
    // Rootless Podman mounts devices, and lists none.
    given << jsonStrings(json["Config"]["CreateCommand"]).filter(QRegularExpression("/dev/dri|nvidia.com/gpu="));
    for (QString& word : given) {
        word = word.section('=', -1);
        word = word.startsWith('/') ? word.section(':', 0, 0).remove(QRegularExpression("/$")) : word;
    }
    return given;
}

std::vector<Gpu> gpusHeld(const QJsonObject& json, const HostFacts& host)
{
    const QJsonValue label = json["Config"]["Labels"][containerGpusLabel];
    const QStringList words = label.isString() ? label.toString().split(',') : devicesGiven(json);
    std::vector<Gpu> held;
    std::ranges::copy_if(host.gpus, std::back_inserter(held), [&](const Gpu& gpu) {
        const QStringList names =
            gpu.isAmd() ? QStringList{"/dev/dri"} : QStringList{"all", gpu.id, QString::number(gpu.index)};
        return std::ranges::any_of(names + QStringList{gpu.device, stableName(gpu)},
                                   [&](const QString& name) { return !name.isEmpty() && words.contains(name); });
    });
    return held;
}

std::map<int, int> portsOf(const QJsonObject& json, const Container& container)
{
    std::map<int, int> ports;
    for (const QString& port :
         json["Config"]["Labels"][containerPortsLabel].toString().split(',', Qt::SkipEmptyParts)) {
        ports[port.toInt()] = container.running && container.onHostNetwork ? port.toInt() : 0;
    }
    const QJsonObject published = json["NetworkSettings"]["Ports"].toObject();
    for (const QString& key : published.keys().filter("/tcp")) {
        if (const int outer = published[key][0]["HostPort"].toString().toInt(); outer > 0 && container.running) {
            ports[key.section('/', 0, 0).toInt()] = outer;
        }
    }
    return ports;
}

/// Another's container is left to its own main process.
QStringList programsIn(const HostSession& host, const Container& container, const QStringList& arguments,
                       const std::stop_token& stop)
{
    if (!container.running || !container.isOurs) {
        return {};
    }
    const CommandResult result =
        host.connection->run(host.callInside(container.id, {"--user", "0:0"}, "launch/container-programs", arguments),
                             stop, std::chrono::minutes(5));
    QStringList names = result.status == 0 ? plainText(result.out).split('\n', Qt::SkipEmptyParts) : QStringList();
    names.removeDuplicates();
    return names;
}

} // namespace

Container Container::fromJson(const QJsonObject& json, const HostFacts& host)
{
    const QJsonValue config = json["Config"];
    const QJsonValue labels = config["Labels"];
    const QString owner = ownerLabel(host.account);
    Container container{
        .host = host.hostName,
        .id = json["Id"].toString(),
        .name = json["Name"].toString().section('/', -1),
        .image = shortImageName(plainText(labels[containerImageLabel].toString(config["Image"].toString()).toUtf8())),
        .imageId = json["Image"].toString().section(':', -1),
        .running = json["State"]["Running"].toBool(),
        .isOurs = labels[owner.section('=', 0, 0)] == owner.section('=', 1),
        .createdAt = QDateTime::fromString(json["Created"].toString(), Qt::ISODateWithMs),
        .settingsHash = labels[containerSettingsLabel].toString(),
        .narrowedFrom = labels[containerNarrowedLabel].toString(),
        .gpus = gpusHeld(json, host),
        .onHostNetwork = json["HostConfig"]["NetworkMode"] == "host",
        .workFolder = config["WorkingDir"].toString()};
    container.ports = portsOf(json, container);
    container.syncId = container.isOurs ? labels[containerSyncLabel].toString() : QString();
    for (const auto& mount : container.isOurs ? json["Mounts"].toArray() : QJsonArray()) {
        if (const QString name = mount.toObject().value("Name").toString(); name.startsWith("rockyard-home-")) {
            container.homeVolume = name;
        }
    }
    if (container.workFolder.size() <= 1) {
        container.workFolder = container.isOurs ? host.account.home : "/";
    }
    return container;
}

QString portsLabel(const QList<int>& ports)
{
    QStringList numbers;
    std::ranges::transform(ports, std::back_inserter(numbers), [](int port) { return QString::number(port); });
    return containerPortsLabel + ('=' + numbers.join(','));
}

Container containerOfJob(const QString& host, const QString& name, const QList<int>& ports)
{
    Container container{.host = host,
                        .id = name,
                        .name = name,
                        .running = true,
                        .isOurs = true,
                        .onHostNetwork = true,
                        .hasOnlyPorts = true};
    for (const int port : ports) {
        container.ports[port] = 0;
    }
    return container;
}

std::vector<Container> listContainers(const HostSession& host, Whose whose, const std::stop_token& stop)
{
    const QString label = whose == Whose::Ours ? ownerLabel(host.facts.account) : QString();
    const Command list{hostScript("launch/list-containers"), QStringList{label} + host.facts.requireEngine().command};
    const QByteArray listed = host.askThroughScript(list, tr("list its containers"), stop, std::chrono::minutes(1));
    std::vector<Container> containers;
    for (const auto& each : QJsonDocument::fromJson(listed).array()) {
        containers.push_back(Container::fromJson(each.toObject(), host.facts));
    }
    return containers;
}

Container findContainer(const HostSession& host, const QString& name, Whose whose, const std::stop_token& stop)
{
    const CommandResult result = host.connection->run(host.engineCall({"container", "inspect", "--", name}), stop);
    Container container = Container::fromJson(QJsonDocument::fromJson(result.out)[0].toObject(), host.facts);
    const bool exists = !name.isEmpty() && container.name == name;
    if (exists && (container.isOurs || whose == Whose::Anyones)) {
        return container;
    }
    QStringList names;
    std::ranges::transform(listContainers(host, whose, stop), std::back_inserter(names), &Container::name);
    const QString advice = names.isEmpty() ? tr("Launch one first.") : suggestion(name, names);
    throw Error(QString(whose == Whose::Ours ? tr("You have launched no container called '%1' on %2.")
                                             : tr("There is no container called '%1' on %2."))
                    .arg(name, host.facts.hostName),
                exists ? tr("The one of that name may be someone else's. To use it anyway, add --foreign.") : advice);
}

std::map<QString, qint64> measureContainers(const HostSession& host, const std::stop_token& stop)
{
    const QByteArray table = host.askEngine({"ps", "--all", "--size", "--format", "{{.Names}} {{.Size}}"},
                                            tr("measure its containers"), stop);
    std::map<QString, qint64> sizes;
    for (const QString& line : plainText(table).split('\n', Qt::SkipEmptyParts)) {
        sizes[line.section(' ', 0, 0)] = bytesInEngineText(line.section(' ', 1));
    }
    return sizes;
}

void startContainer(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    if (!container.running) {
        host.askEngine({"start", container.id}, tr("start %1").arg(container.name), stop);
    }
}

QStringList programsAtWork(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    return programsIn(host, container, {}, stop);
}

void stopContainer(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    programsIn(host, container, {QString::number(secondsToSave)}, stop);
    host.askEngine({"stop", "-t", container.isOurs ? "3" : "10", container.id}, tr("stop %1").arg(container.name),
                   stop);
}

void removeContainer(const HostSession& host, const Container& container, bool withHome, const std::stop_token& stop)
{
    withHome = withHome && !container.homeVolume.isEmpty();
    for (const Container& other : withHome ? listContainers(host, Whose::Ours, stop) : std::vector<Container>()) {
        if (other.id != container.id && other.homeVolume == container.homeVolume) {
            throw Error(tr("%1 shares its home volume with %2, so it was not removed.").arg(container.name, other.name),
                        tr("Keep the home volume, or remove the other container first."));
        }
    }
    stopContainer(host, container, stop);
    try {
        host.askEngine({"rm", container.id}, tr("remove %1").arg(container.name), stop);
    } catch (const Error& error) {
        // One that was started with --rm goes by itself.
        if (!error.detail().contains(
                QRegularExpression("(?i)no such container|no container with|already in progress"))) {
            throw;
        }
    }
    if (withHome) {
        host.askEngine({"volume", "rm", container.homeVolume}, tr("remove the home %1").arg(container.homeVolume),
                       stop);
    }
}

Channel openContainerLog(const HostSession& host, const Container& container, bool follow)
{
    QStringList words = host.facts.requireEngine().command;
    words << "logs" << "--tail" << QString::number(containerLogLines);
    if (follow) {
        words << "--follow";
    }
    return host.connection->open({hostScript("launch/container-log"), words << container.id});
}

} // namespace rockyard
