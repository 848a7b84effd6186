#include "core/images/ImageCopy.h"

#include "core/backends/Backend.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/images/ImageNames.h"
#include "core/images/ImageRepair.h"
#include "core/images/ImageStream.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

using DeliveryState = Delivery::State;

/// Empty for an image that was named by its id, or by its digest alone.
QString tagOf(const ImageFacts& image)
{
    const QString name = image.reference.section('@', 0, 0);
    const QString digits = name.section("sha256:", -1);
    const bool isId = digits.size() >= 4 && image.id.section(':', -1).startsWith(digits);
    const bool lacksTag = name != image.reference && !name.section('/', -1).contains(':');
    return isId || lacksTag ? QString() : shortImageName(name);
}

/// The last step, so that no name leads to something that is not whole.
void adoptImage(const HostSession& host, const ImageFacts& sent, const QString& id, DeliveryState state,
                const QString& remark, Replacing replacing, Deliveries& deliveries, const std::stop_token& stop)
{
    const QStringList arguments{id.section(':', -1), tagOf(sent), sent.builtHere ? "own" : "",
                                shellJoin(host.facts.requireEngine().command),
                                replacing == Replacing::Any ? "replace" : ""};
    const CommandResult result = host.connection->run({hostScript("images/adopt"), arguments}, stop);
    if (constexpr int nameIsTaken = 3; result.status == nameIsTaken) {
        throw ImageNameTaken(
            tr("On %1, someone else's image took the name %2 during the copy.").arg(host.facts.hostName, tagOf(sent)));
    }
    result.require(tr("The engine on %1 could not name the image.").arg(host.facts.hostName),
                   tr("Correct the problem in the engine's message, then copy again."));
    deliveries.change(host.facts.hostName, [&](Delivery& delivery) {
        delivery.state = state;
        delivery.text = remark;
        delivery.share.reset();
        delivery.image = tagOf(sent).isEmpty() ? id : tagOf(sent);
    });
}

/// Gives its id there.
QString requireArrival(const HostSession& host, const ImageFacts& sent, const QString& arrivedAs,
                       const std::stop_token& stop)
{
    const ImageFacts arrived = inspectImage(host, arrivedAs, stop).value_or(ImageFacts());
    const QString complaint = arrived.id.isEmpty() ? QString() : whyUnstartable(host, arrived.id, stop);
    // Nobody could find it, and it would fill the disk.
    if ((!complaint.isEmpty() || arrived.isHollow) && !arrived.hasName) {
        host.connection->run(host.engineCall({"rmi", arrived.id}), stop);
    }
    if (!complaint.isEmpty()) {
        throw loadFailure(host.facts.hostName, complaint);
    }
    if (arrived.id.isEmpty() || arrived.fingerprint != sent.fingerprint) {
        throw Error(tr("What arrived on %1 is not the image that was sent.").arg(host.facts.hostName),
                    tr("It has been given no name there. Copy it again."), arrivedAs);
    }
    return arrived.id;
}

/// Nothing for a host that has the image, under whatever name.
std::optional<HostSession> hostThatLacks(Services& services, const QString& name, const ImageFacts& image,
                                         Replacing replacing, Deliveries& deliveries, const std::stop_token& stop)
{
    HostSession host = probeHostOnce(services, name, stop);
    const std::optional<ImageFacts> named =
        tagOf(image).isEmpty() ? std::nullopt : inspectImage(host, tagOf(image), stop);
    if (named && named->fingerprint != image.fingerprint && replacing != Replacing::Any) {
        requireOwnName(host, tagOf(image), stop);
        if (replacing == Replacing::OwnAndOutdated) {
            requireNoSetback(host.facts, *named, image);
        }
    }
    // Engines that keep images in containerd give the same image another id.
    for (const std::optional<ImageFacts>& held : {inspectImage(host, image.id.section(':', -1), stop), named}) {
        if (held && held->fingerprint == image.fingerprint && whyUnstartable(host, held->id, stop).isEmpty()) {
            adoptImage(host, image, held->id, DeliveryState::Present, tr("It had this image already"), Replacing::Any,
                       deliveries, stop);
            return std::nullopt;
        }
    }
    return host;
}

QStringList namesOfSessions(const std::vector<HostSession>& hosts)
{
    QStringList names;
    std::ranges::transform(hosts, std::back_inserter(names),
                           [](const HostSession& host) { return host.facts.hostName; });
    return names;
}

QString repositoryOf(QString name)
{
    return name.remove(QRegularExpression(":[^:/]*$"));
}

/// A copy goes under another tag, since it must not move one that the team relies on.
PushedImage publish(Services& services, const HostSession& host, const ImageFacts& image, const QString& otherTag,
                    const TransferReport& report, const std::stop_token& stop)
{
    const Registry registry = findRegistry(services);
    if (!registry.isSet()) {
        throw Error(tr("No registry is set."),
                    tr("Set one in the menu Tools > Team registry, or with 'rockyard-cli registry set'."));
    }
    if (!backendOf(host.facts).reachesRegistries) {
        throw Error(tr("%1 is a Slurm login node, so nothing is pushed from there.").arg(host.facts.hostName),
                    tr("Copy the image to a host with an engine, and push it from that."));
    }
    QString name =
        registry.nameOf(tagOf(image).isEmpty() ? "rockyard/unnamed:" + image.fingerprint.left(12) : tagOf(image));
    name = otherTag.isEmpty() ? name : repositoryOf(name) + ':' + otherTag;
    const QString digest = pushImage(services, host, image, name, report, stop);
    try {
        if (image.builtHere && image.carriesCache) {
            pushImage(
                services, host, image, cacheImageName(registry, image.recipe, image.targets), [](const auto&) {}, stop);
        }
    } catch (const Error& problem) {
        spdlog::warn("{}", problem.what()); // The image is there, and a cache is only a help.
    }
    return {name, digest};
}

/// Gives the receivers on which it arrived hollow, and could not be mended.
std::vector<HostSession> sendByRegistry(Services& services, const HostSession& sender, const ImageFacts& image,
                                        const std::vector<HostSession>& receivers, Replacing replacing,
                                        Deliveries& deliveries, const std::stop_token& stop)
{
    const auto tellAll = [&, names = namesOfSessions(receivers)](const TransferProgress& progress) {
        for (const QString& name : names) {
            deliveries.set(name, DeliveryState::Copying, sender.facts.hostName + ": " + progress.text, progress.share);
        }
    };
    tellAll({tr("Pushing")});
    const PushedImage pushed = publish(services, sender, image, "copy-" + image.fingerprint.left(12), tellAll, stop);
    // By digest, which leaves no name on the host.
    const QString reference = repositoryOf(pushed.name) + '@' + pushed.digest;
    std::vector<HostSession> unserved;
    std::mutex mutex;
    runConcurrently(receivers.size(), [&](std::size_t index) {
        const HostSession& host = receivers[index];
        const auto tell = [&](const TransferProgress& progress) {
            deliveries.set(host.facts.hostName, DeliveryState::Copying, progress.text, progress.share);
        };
        deliveries.attempt(host.facts.hostName, [&] {
            tell({tr("Pulling")});
            pullImage(services, host, reference, tell, stop);
            if (host.facts.requireEngine().hasContainerdStore &&
                requireImage(host, {.image = reference}, stop).isHollow) {
                host.askEngine({"rmi", reference}, tr("remove an incomplete image"), stop);
                const std::scoped_lock lock(mutex);
                unserved.push_back(host);
                return;
            }
            adoptImage(host, image, requireArrival(host, image, reference, stop), DeliveryState::Copied,
                       tr("Pulled from %1").arg(repositoryOf(pushed.name)), replacing, deliveries, stop);
        });
    });
    return unserved;
}

/// The id of what has arrived whole on each, or nothing where `deliveries` has the failure.
QStringList streamAndCheck(const HostSession& sender, const ImageFacts& image,
                           const std::vector<HostSession>& receivers, const Omission& omission,
                           const QString& compression, Deliveries& deliveries, const std::stop_token& stop)
{
    const QStringList loaded = streamImage(sender, image, receivers, omission, compression, deliveries, stop);
    std::vector<QString> ids(receivers.size());
    runConcurrently(receivers.size(), [&](std::size_t index) {
        if (const QString& id = loaded[static_cast<qsizetype>(index)]; !id.isEmpty()) {
            deliveries.attempt(receivers[index].facts.hostName,
                               [&] { ids[index] = requireArrival(receivers[index], image, id, stop); });
        }
    });
    return {ids.begin(), ids.end()};
}

/// The same without the layers that they hold. A failure is none yet, since the whole image may still get through.
QStringList tryWithout(const HostSession& sender, const ImageFacts& image, const std::vector<HostSession>& receivers,
                       const Omission& omission, const QString& compression, Deliveries& deliveries,
                       const std::stop_token& stop)
{
    QHash<QString, qint64> counted;
    Deliveries trial(namesOfSessions(receivers), [&](const Delivery& now) {
        if (now.error) {
            spdlog::info("Sending more layers to {}: {}", now.host.toStdString(), now.error->what());
        } else {
            deliveries.change(now.host, [&](Delivery& real) {
                std::tie(real.state, real.text, real.share) = std::tie(now.state, now.text, now.share);
                real.bytesSent += now.bytesSent - std::exchange(counted[now.host], now.bytesSent);
            });
        }
    });
    try {
        return streamAndCheck(sender, image, receivers, omission, compression, trial, stop);
    } catch (const Error& problem) {
        spdlog::info("Sending more layers: {}", problem.what());
        return QStringList(std::ssize(receivers));
    }
}

void sendOverSsh(const Folders& folders, const HostSession& sender, const ImageFacts& image,
                 const std::vector<HostSession>& receivers, const QString& compression, Replacing replacing,
                 Deliveries& deliveries, const std::stop_token& stop)
{
    const auto adoptAll = [&](const std::vector<HostSession>& hosts, const QStringList& ids, const QString& remark) {
        runConcurrently(hosts.size(), [&](std::size_t index) {
            if (const QString& id = ids[static_cast<qsizetype>(index)]; !id.isEmpty()) {
                deliveries.attempt(hosts[index].facts.hostName, [&] {
                    adoptImage(hosts[index], image, id, DeliveryState::Copied, remark.arg(sender.facts.hostName),
                               replacing, deliveries, stop);
                });
            }
        });
    };
    const std::vector<std::vector<Omission>> ways = planOmissions(folders, sender, image, receivers, stop);
    std::vector<HostSession> lackingAll;
    std::vector<std::size_t> waiting(receivers.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    for (std::size_t round = 0; !waiting.empty(); ++round) {
        // Those that lack the same share a stream.
        std::map<Omission, std::vector<std::size_t>> groups;
        for (const std::size_t index : std::exchange(waiting, {})) {
            if (round < ways[index].size()) {
                groups[ways[index][round]].push_back(index);
            } else {
                lackingAll.push_back(receivers[index]);
            }
        }
        for (const auto& [omission, indices] : groups) {
            std::vector<HostSession> hosts;
            std::ranges::transform(indices, std::back_inserter(hosts),
                                   [&receivers](std::size_t index) { return receivers[index]; });
            const QStringList ids = tryWithout(sender, image, hosts, omission, compression, deliveries, stop);
            adoptAll(hosts, ids, tr("Copied from %1, only the layers that were missing"));
            for (qsizetype place = 0; place < ids.size(); ++place) {
                if (ids[place].isEmpty()) {
                    waiting.push_back(indices[place]);
                }
            }
        }
    }
    if (!lackingAll.empty()) {
        adoptAll(lackingAll, streamAndCheck(sender, image, lackingAll, {}, compression, deliveries, stop),
                 tr("Copied from %1"));
    }
}

} // namespace

PushedImage publishImage(Services& services, const HostSession& host, const ImageFacts& image,
                         const TransferReport& report, const std::stop_token& stop)
{
    return publish(services, host, requireWhole(services, host, image, stop), {}, report, stop);
}

void deliverImage(Services& services, const HostSession& sender, const ImageFacts& image, const QStringList& hosts,
                  const CopyRoute& route, Replacing replacing, Deliveries& deliveries, const std::stop_token& stop)
{
    std::vector<std::optional<HostSession>> lacking(hosts.size());
    runConcurrently(lacking.size(), [&](std::size_t index) {
        const QString& name = hosts[static_cast<qsizetype>(index)];
        deliveries.attempt(name,
                           [&] { lacking[index] = hostThatLacks(services, name, image, replacing, deliveries, stop); });
    });
    const bool hasRegistry =
        !route.overSsh && backendOf(sender.facts).reachesRegistries && findRegistry(services).isSet();
    std::array<std::vector<HostSession>, 2> groups;
    for (std::optional<HostSession>& host : lacking) {
        if (host) {
            groups.at(hasRegistry && backendOf(host->facts).reachesRegistries ? 0 : 1).push_back(std::move(*host));
        }
    }
    runConcurrently(groups.size(), [&](std::size_t index) {
        std::vector<HostSession>& group = groups.at(index);
        try {
            if (!group.empty() && index == 0) {
                group = sendByRegistry(services, sender, image, group, replacing, deliveries, stop);
            }
            if (!group.empty()) {
                sendOverSsh(services.folders, sender, image, group, route.compression, replacing, deliveries, stop);
            }
        } catch (const Error& error) {
            deliveries.fail(namesOfSessions(group), error);
        }
    });
}

std::vector<Delivery> copyImage(Services& services, const CopyRequest& request, const DeliveryReport& report,
                                const std::stop_token& stop)
{
    const QStringList hosts = selectHosts(services, request.to, {});
    const HostSession sender = probeHostOnce(services, request.from, stop);
    const ImageFacts image = requireWhole(services, sender, requireImage(sender, {.image = request.image}, stop), stop);
    Deliveries deliveries(hosts, report);
    deliverImage(services, sender, image, hosts, request.route,
                 request.replacesName ? Replacing::Any : Replacing::OwnAndOutdated, deliveries, stop);
    return deliveries.all();
}

QStringList selectHosts(const Services& services, const QStringList& names, const QStringList& tags)
{
    const std::vector<Host> hosts = services.database.hosts();
    QSet<QString> spelt;
    QStringList known;
    for (const Host& host : hosts) {
        spelt << host.name;
        known << host.tags;
    }
    known.removeDuplicates();
    QStringList chosen;
    for (const QString& name : names) {
        chosen << (spelt.contains(name) ? name : storedHost(services, name).name);
    }
    for (const QString& tag : tags) {
        if (!known.contains(tag, Qt::CaseInsensitive)) {
            throw Error(tr("No host has the tag '%1'.").arg(tag),
                        known.isEmpty() ? tr("Tag some hosts first.") : suggestion(tag, known));
        }
        for (const Host& host : hosts) {
            if (host.tags.contains(tag, Qt::CaseInsensitive)) {
                chosen << host.name;
            }
        }
    }
    chosen.removeDuplicates();
    return chosen;
}

} // namespace rockyard
