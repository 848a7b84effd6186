#include "core/builds/BaseInspection.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/LooseJson.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/images/Images.h"
#include "core/model/Rocm.h"
#include "core/recipes/StepCommands.h"
#include "core/store/Cache.h"

namespace rockyard {
namespace {

/// Empty for an image that is not there.
QJsonObject describeImage(const HostSession& host, const QString& image, const std::stop_token& stop)
{
    const CommandResult result = host.connection->run(
        {hostScript("images/describe"), QStringList{image} + host.facts.requireEngine().command}, stop);
    return foundImage(host, image, result) ? QJsonDocument::fromJson(result.out)[0].toObject() : QJsonObject();
}

// Podman leaves the prefix out.
QString bareId(const QJsonObject& image)
{
    return image["Id"].toString().remove("sha256:");
}

qint64 bytesOfBase(const HostSession& host, const QJsonObject& described, const std::stop_token& stop)
{
    return host.facts.requireEngine().hasContainerdStore
               ? inspectImage(host, bareId(described), stop).value_or(ImageFacts()).bytes
               : described["Size"].toInteger();
}

} // namespace

QStringList inspectionCommand(const EngineFacts& engine, const QString& image, const QStringList& targets,
                              const QStringList& flags)
{
    return scriptInImageCommand(engine, flags + QStringList{"--user", "0:0"}, image,
                                hostScript("builds/inspect-base")) +
           QStringList{"sh"} + targets;
}

std::optional<BaseFacts> inspectBase(const Services& services, const HostSession& host, const QString& image,
                                     const QStringList& recipeTargets, const std::stop_token& stop)
{
    requireImageReference(image);
    const QStringList targets = recipeTargets.isEmpty() ? host.facts.buildTargets() : recipeTargets;
    // On a cluster the job looks into it, on its node.
    const QJsonObject described =
        backendOf(host.facts).runsContainers ? describeImage(host, image, stop) : QJsonObject();
    const QString id = bareId(described);
    if (id.isEmpty()) {
        return std::nullopt;
    }
    const Cache cache(services.folders);
    const QString key = id + targets.join(' ') + hostScript("builds/inspect-base");
    std::optional<QString> found = cache.find(key);
    if (!found) {
        const CommandResult result =
            host.connection->run(Command::program(inspectionCommand(host.facts.requireEngine(), id, targets)), stop,
                                 std::chrono::minutes(5));
        result.require(tr("The base %1 can't run a shell on %2.").arg(image, host.facts.hostName),
                       tr("Choose a base for that machine's processor, with /bin/sh."));
        const Command triggers{hostScript("builds/ask-triggers"), QStringList{id} + host.facts.requireEngine().command};
        found = plainText(result.out + host.connection->run(triggers, stop).out);
        cache.keep(key, *found);
    }
    const Fields inside(*found);
    QStringList features = featureNames().keys();
    features.removeIf([&](const QString& feature) { return !inside.has("has:" + feature); });
    const QJsonValue config = described["Config"];
    return BaseFacts{.image = image,
                     .id = id,
                     .bytes = bytesOfBase(host, described, stop),
                     .system = inside.text("system"),
                     .rocmVersion = inside.text("rocmVersion"),
                     .rocmLayout = inside.text("rocmLayout"),
                     .python = inside.text("python"),
                     .pythonKind = inside.text("pythonKind"),
                     .torch = inside.text("torch"),
                     .features = features,
                     .user = plainText(config["User"].toString().toUtf8()),
                     .entrypoint = plainText(jsonStrings(config["Entrypoint"]).join(' ').toUtf8()).simplified(),
                     .unknownTargets = inside.text("unknownTargets").split(' ', Qt::SkipEmptyParts),
                     .lacksApt = inside.has("lacksApt"),
                     .trigger = inside.text("trigger")};
}

QStringList missingPackagesCommand(const EngineFacts& engine, const QString& image, const Plan& plan,
                                   const QStringList& flags)
{
    return scriptInImageCommand(engine, flags + QStringList{"--user", "0:0"}, image,
                                hostScript("builds/missing-packages")) +
           QStringList{"sh", packageTrialScript(plan)};
}

void requirePackages(const HostSession& host, const Plan& plan, const std::stop_token& stop)
{
    if (plan.base && plan.base->lacksApt) {
        const QStringList command = missingPackagesCommand(host.facts.requireEngine(), plan.base->id, plan);
        const QString missing =
            plainText(host.connection->run(Command::program(command), stop, std::chrono::minutes(5)).out).simplified();
        if (!missing.isEmpty()) {
            throw plan.missingPackagesProblem(missing);
        }
    }
}

QString findLockedBase(const HostSession& host, const Lock& lock, const std::stop_token& stop)
{
    static const QRegularExpression idForm(R"(\A[0-9a-f]{64}\z)");
    if (!lock.baseId.contains(idForm) || bareId(describeImage(host, lock.base, stop)) == lock.baseId) {
        return lock.base;
    }
    if (!describeImage(host, lock.baseId, stop).isEmpty()) {
        // BuildKit can't start from an id.
        QString name = "rockyard/base:" + lock.baseId.left(12);
        host.askEngine({"tag", lock.baseId, name}, tr("name the lock file's base image"), stop);
        return name;
    }
    // Podman gives a digest also to an image that no registry has seen.
    if (isImageReference(lock.baseDigest) && !lock.baseDigest.startsWith("localhost/")) {
        return lock.baseDigest;
    }
    throw Error(tr("%1 does not have the image %2 that the lock file was made with, and that image is in no registry.")
                    .arg(host.facts.hostName, lock.base),
                tr("Copy the image %1 there, or build without the lock file.").arg(lock.baseId.left(12)));
}

} // namespace rockyard
