#include "core/launch/ImageUpdate.h"

#include "core/base/LooseJson.h"
#include "core/images/Images.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/Profiles.h"

#include <QFile>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

QString recordPath(const Folders& folders, const QString& host, const QString& settingsHash)
{
    return folders.data + "/launches/" + shortHash(host + ' ' + settingsHash);
}

bool hasNewerImage(const HostSession& host, const QString& tag, const QString& imageId, const std::stop_token& stop)
{
    const std::optional<ImageFacts> named = inspectImage(host, tag, stop);
    return named && named->id.section(':', -1) != imageId &&
           named->createdAt >= inspectImage(host, imageId, stop).value_or(ImageFacts()).createdAt;
}

} // namespace

QStringList findOutdated(const HostSession& host, const std::vector<Container>& containers, const std::stop_token& stop)
{
    std::map<std::pair<QString, QString>, bool> known;
    QStringList names;
    for (const Container& container : containers) {
        if (!container.isOurs || container.settingsHash.isEmpty() || !isImageReference(container.image)) {
            continue;
        }
        const std::pair key(container.image, container.imageId);
        if (!known.contains(key)) {
            known[key] = hasNewerImage(host, container.image, container.imageId, stop);
        }
        if (known[key]) {
            names << container.name;
        }
    }
    return names;
}

void rememberLaunch(const Folders& folders, const QString& settingsHash, const LaunchRequest& request)
{
    try {
        ensureFolder(folders.data + "/launches");
        writeFile(recordPath(folders, request.host, settingsHash), lastLaunchOf(request).toText().toUtf8());
    } catch (const Error& problem) {
        spdlog::warn("{}", problem.what()); // A full disk here is no reason to stop a launch there.
    }
}

LaunchRequest requestToUpdate(const Folders& folders, const HostSession& host, const Container& container,
                              const std::stop_token& stop)
{
    if (findOutdated(host, {container}, stop).isEmpty()) {
        throw Error(tr("%1 has no image %2 that is newer than that of %3.")
                        .arg(host.facts.hostName, container.image, container.name),
                    tr("Build, pull or copy one first."));
    }
    const QString path = recordPath(folders, host.facts.hostName, container.settingsHash);
    const LaunchProfile before = LaunchProfile::fromText(QFile::exists(path) ? readTextFile(path) : QString());
    if (before.request.image.isEmpty()) {
        throw Error(tr("This computer does not know the settings with which %1 was launched.").arg(container.name),
                    tr("Launch %1 again, which gives you the same home volume. Then remove this container.")
                        .arg(container.image));
    }
    LaunchRequest request{.host = host.facts.hostName,
                          .image = container.image,
                          .containerName = container.name,
                          .options = before.request.options,
                          .replacesContainer = true};
    if (!container.gpus.empty()) {
        request.options.gpus = stableNames(container.gpus);
    }
    const QByteArray described =
        host.askEngine({"container", "inspect", container.id}, tr("describe %1").arg(container.name), stop);
    for (const QString& variable : jsonStrings(QJsonDocument::fromJson(described)[0]["Config"]["Env"])) {
        if (const QString name = variable.section('=', 0, 0); before.unsavedVariables.contains(name)) {
            request.options.env[name] = variable.section('=', 1);
        }
    }
    return request;
}

void replaceContainer(const HostSession& host, const Container& container, const std::function<void()>& launch,
                      const std::stop_token& stop)
{
    const auto rename = [&](const QString& name, const std::stop_token& token) {
        host.askEngine({"rename", container.id, name}, tr("rename %1").arg(container.name), token);
    };
    stopContainer(host, container, stop);
    rename(container.name + "-before-" + container.id.left(6), stop);
    try {
        launch();
    } catch (const std::exception&) {
        rename(container.name, {});
        throw;
    }
    host.askEngine({"rm", container.id}, tr("remove the container that %1 replaces").arg(container.name), {});
}

} // namespace rockyard
