#include "core/builds/BaseChoice.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/LooseJson.h"
#include "core/base/Scripts.h"
#include "core/builds/BaseInspection.h"
#include "core/images/Images.h"

#include <QCryptographicHash>

namespace rockyard {
namespace {

using HeldImage = std::optional<ImageFacts>;

/// For builds/registry-get.sh.
QStringList registryAndPath(const QString& image)
{
    const QString repository = withRegistry(withoutVersion(image));
    const QString registry = repository.section('/', 0, 0);
    const QString path = repository.section('/', 1);
    return {registry, registry == "docker.io" && !path.contains('/') ? "library/" + path : path};
}

/// Those that it has in the repository of `base`.
QStringList digestsOf(const ImageFacts& image, const QString& base)
{
    QStringList digests;
    for (const QString& name : image.digestNames) {
        if (!name.startsWith("localhost/") && withoutVersion(name) == withoutVersion(base)) {
            digests << name.section('@', 1);
        }
    }
    return digests;
}

struct RegistryAnswer {
    QString digest; ///< Empty if it gave none.
    QString imageId;
    bool hasNoSuchImage = false;

    bool names(const HeldImage& image, const QString& base) const
    {
        return image && (digestsOf(*image, base).contains(digest) || image->id == imageId);
    }
};

RegistryAnswer askRegistry(const HostSession& host, const QString& reference, const QString& processor,
                           const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    const QStringList arguments{backendOf(engine).name, nameToPull(engine, reference)};
    const CommandResult result =
        host.connection->run({hostScript("builds/ask-registry"), arguments + engine.command}, stop);
    const QJsonDocument answer = QJsonDocument::fromJson(result.out);
    QJsonArray entries = answer.isArray() ? answer.array() : answer["manifests"].toArray();
    if (answer["Descriptor"].isObject()) {
        entries = {answer.object()};
    }
    for (const auto& each : entries) {
        const QJsonValue entry = each;
        const QJsonValue descriptor = entry["Descriptor"].isObject() ? entry["Descriptor"] : entry;
        const QJsonValue platform = descriptor["platform"];
        const QString digest = descriptor["digest"].toString();
        if ((entries.size() == 1 || (platform["architecture"] == processor && platform["os"] == "linux")) &&
            isImageReference("image@" + digest)) {
            const QJsonValue manifest = entry[entry["OCIManifest"].isObject() ? "OCIManifest" : "SchemaV2Manifest"];
            return {digest, manifest["config"]["digest"].toString()};
        }
    }
    static const QRegularExpression absent("(?i)manifest unknown|name unknown|no such manifest|not found|"
                                           "repository does not exist|access to the resource is denied");
    return {.hasNoSuchImage = result.complaint().contains(absent)};
}

QString describeAge(const ImageFacts& image)
{
    const qint64 days = image.createdAt.secsTo(QDateTime::currentDateTimeUtc()) / 86'400;
    if (!image.createdAt.isValid()) {
        return tr("of unknown age");
    }
    if (days < 1) {
        return tr("less than a day old");
    }
    return days == 1 ? tr("1 day old") : tr("%1 days old").arg(days);
}

/// The images that the host has for a tag.
struct HeldBases {
    HeldImage tagged;
    HeldImage last; ///< Only if it is another than the tagged one.

    HeldBases(const HostSession& host, const QString& base, const std::optional<Job>& job, const std::stop_token& stop)
        : tagged(inspectImage(host, base, stop))
    {
        const bool isLocal = tagged && digestsOf(*tagged, base).isEmpty();
        if (job && job->build.baseIsFromRegistry && !isLocal &&
            !(tagged && tagged->id.endsWith(job->build.lock.baseId))) {
            last = inspectImage(host, job->build.lock.baseId, stop);
        }
    }
};

/// Without an engine to ask through. The job takes the tag on its node, whose store is the user's alone.
QString changeWithoutEngine(const HostSession& host, const QString& base, const Job& last, const std::stop_token& stop)
{
    // One that was copied there needs no registry.
    if (inspectImage(host, base, stop)) {
        return {};
    }
    const QString tag = base.section('/', -1).section(':', 1);
    const QStringList arguments = registryAndPath(base) << (tag.isEmpty() ? "latest" : tag);
    const CommandResult manifest = host.connection->run({hostScript("builds/get-manifest"), arguments}, stop);
    if (manifest.status != 0 || QJsonDocument::fromJson(manifest.out)["schemaVersion"] != 2) {
        return {};
    }
    const QByteArray digest = "sha256:" + QCryptographicHash::hash(manifest.out, QCryptographicHash::Sha256).toHex();
    // The last build has recorded the digest of the list of manifests, or of one in it.
    const bool stands = (digest + manifest.out).contains(last.build.lock.baseDigest.section('@', 1).toUtf8());
    return stands ? QString() : tr("The base %1 has moved to a new image in its registry.").arg(base);
}

} // namespace

QString withoutVersion(const QString& reference)
{
    static const QRegularExpression version("(:[^:/]*)?(@.*)?$");
    return shortImageName(reference).remove(version);
}

QStringList listTags(const HostSession& host, const QString& base, const std::stop_token& stop)
{
    static const QRegularExpression list(R"re("tags"\s*:\s*(\[[^]]*\]))re");
    const CommandResult pages =
        host.connection->run({hostScript("builds/list-tags"), registryAndPath(base)}, stop, std::chrono::minutes(5));
    QStringList tags;
    for (const QRegularExpressionMatch& page : list.globalMatch(QString::fromUtf8(pages.out))) {
        tags << jsonStrings(QJsonDocument::fromJson(page.captured(1).toUtf8()).array());
    }
    for (const ListedImage& image : listImages(host, stop)) {
        if (withoutVersion(image.name) == withoutVersion(base)) {
            tags << image.name.section(':', -1);
        }
    }
    // Images that were made on the host are in no registry. Those that were pulled would be only a part of it.
    const HeldImage held = inspectImage(host, base, stop);
    constexpr int curlWasRefused = 22;
    const bool hubLacksIt = pages.status == curlWasRefused && withRegistry(base) != base;
    const bool isLocal = held && ((backendOf(host.facts).reachesRegistries && digestsOf(*held, base).isEmpty()) ||
                                  (hubLacksIt && !backendOf(host.facts).digestProvesPull));
    if (pages.status != 0 && !isLocal) {
        throw Error(tr("%1 could not list the tags of %2.").arg(host.facts.hostName, withoutVersion(base)),
                    tr("Listing tags needs curl on the host. For a private registry, also log in there with 'docker "
                       "login' or 'podman login'."),
                    pages.complaint());
    }
    tags.removeDuplicates();
    return tags;
}

std::optional<Job> lastBuildOn(const std::vector<Job>& history, const QString& host, const QString& base,
                               const QString& recipe)
{
    const auto fits = [&](const Job& job) {
        return job.host == host && job.build.lock.base == base && isImageReference(job.build.lock.baseId);
    };
    auto last =
        std::ranges::find_if(history, [&](const Job& job) { return fits(job) && job.build.lock.recipe == recipe; });
    last = last == history.end() ? std::ranges::find_if(history, fits) : last;
    return last == history.end() ? std::nullopt : std::optional(*last);
}

ChosenBase keepBase(const HostSession& host, const QString& base, const std::optional<Job>& last,
                    const std::stop_token& stop)
{
    if (!last || base.contains('@')) {
        return {base};
    }
    const HeldBases held(host, base, last, stop);
    // The next node may have another image under the tag, or none.
    const bool isElsewhere = backendOf(host.facts).reachesRegistries
                                 ? held.last.has_value()
                                 : !held.tagged && last->build.lock.baseDigest.contains('@');
    return {isElsewhere ? findLockedBase(host, last->build.lock, stop) : base};
}

ChosenBase followBase(const HostSession& host, const QString& base, const std::optional<Job>& last,
                      const std::stop_token& stop)
{
    if (base.contains('@')) {
        return {base};
    }
    if (!backendOf(host.facts).reachesRegistries) {
        return {base, last ? changeWithoutEngine(host, base, *last, stop) : QString()};
    }
    const HeldBases held(host, base, last, stop);
    const HeldImage present = held.last ? held.last : held.tagged;
    if (!present || (held.tagged && digestsOf(*held.tagged, base).isEmpty())) {
        return {base};
    }
    const RegistryAnswer now = askRegistry(host, base, present->processor, stop);
    const EngineFacts& engine = host.facts.requireEngine();
    const bool takesLast = held.last && !(held.tagged && held.tagged->createdAt > held.last->createdAt);
    const bool wasPulled =
        backendOf(engine).digestProvesPull || takesLast ||
        (last && last->build.baseIsFromRegistry && held.tagged && held.tagged->id.endsWith(last->build.lock.baseId));
    if (now.digest.isEmpty()) {
        const QString warning = tr("The registry did not say whether it has a newer %1, so the build starts from the "
                                   "host's copy, which is %2.")
                                    .arg(base, describeAge((takesLast ? held.last : held.tagged).value_or(*present)));
        return {last && takesLast ? findLockedBase(host, last->build.lock, stop) : base,
                {},
                wasPulled || !now.hasNoSuchImage ? warning : QString(),
                wasPulled};
    }
    const QString change =
        tr("The base %1 has moved to a new image in its registry. The old one is %2.").arg(base, describeAge(*present));
    if (now.names(held.tagged, base)) {
        return {base, held.last ? change : QString(), {}, true};
    }
    const auto isKnown = [&](const QString& digest) {
        return !askRegistry(host, withoutVersion(base) + '@' + digest, present->processor, stop).digest.isEmpty();
    };
    if (!wasPulled && held.tagged && std::ranges::none_of(digestsOf(*held.tagged, base), isKnown)) {
        return {base,
                {},
                tr("The host's %1, which is %2, is not from its registry, and the build starts from it. To use the "
                   "registry's image instead, pull it.")
                    .arg(base, describeAge(*held.tagged))};
    }
    return {nameToPull(engine, withoutVersion(base)) + '@' + now.digest,
            now.names(held.last, base) ? QString() : change,
            {},
            true};
}

} // namespace rockyard
