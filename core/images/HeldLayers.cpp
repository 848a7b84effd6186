#include "core/images/HeldLayers.h"

#include "core/backends/Backend.h"
#include "core/base/LooseJson.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/store/Cache.h"

namespace rockyard {
namespace {

/// An engine knows a layer only on top of the very same layers, so what counts is a common start.
qsizetype countHeldLayers(const HostSession& host, const QStringList& layers, const std::stop_token& stop)
{
    if (backendOf(host.facts).heldLayers == HeldLayer::IsSent || layers.isEmpty()) {
        return 0;
    }
    const Command list{hostScript("images/layers"), QStringList{layers.front()} + host.facts.requireEngine().command};
    qsizetype most = 0;
    try {
        for (const QString& line : QString::fromUtf8(host.connection->run(list, stop).out).split('\n')) {
            most = std::max<qsizetype>(most, std::ranges::mismatch(layers, line.split(' ')).in1 - layers.begin());
        }
    } catch (const Error&) {
        return 0; // The stream meets the same trouble, and reports it.
    }
    return most;
}

/// Of the first `count`, in the sender's archive. Empty if they are not to be had.
QStringList filesOfLayers(const Folders& folders, const HostSession& sender, const ImageFacts& image, qsizetype count,
                          const std::stop_token& stop)
{
    if (const QString form = backendOf(sender.facts).savedLayerFile; !form.isEmpty()) {
        return image.layers.mid(0, count).replaceInStrings(QRegularExpression("\\Asha256:(.*)"), form.arg("\\1"));
    }
    // Only a whole archive tells, so the answer is kept. A name that no longer holds makes a copy send more.
    const Cache cache(folders);
    const QString key = "layer files on " + sender.facts.hostName + image.layers.mid(0, count).join(' ');
    if (const std::optional<QString> known = cache.find(key)) {
        return known->split(' ');
    }
    const Command read{hostScript("images/manifest"), QStringList{image.id} + sender.facts.requireEngine().command};
    const QByteArray manifest = sender.connection->run(read, stop, std::chrono::hours(2)).out;
    QStringList files = jsonStrings(QJsonDocument::fromJson(manifest)[0]["Layers"]);
    // They go into other hosts' commands.
    static const QRegularExpression plain(R"(\A(blobs/sha256/)?[0-9a-f]{64}(\.tar|/layer\.tar)?\z)");
    if (files.size() != image.layers.size() || files.filter(plain).size() != files.size()) {
        return {};
    }
    files.resize(count);
    cache.keep(key, files.join(' '));
    return files;
}

Omission omissionFor(HeldLayer way, const QStringList& layers, const QStringList& files)
{
    QStringList omitted;
    for (qsizetype index = 0; index < files.size(); ++index) {
        // One file serves all layers with its content.
        if (layers.lastIndexOf(layers[index]) < files.size() && !omitted.contains(files[index])) {
            omitted << files[index];
        }
    }
    const bool isOci = omitted.value(0).startsWith("blobs/");
    if (way == HeldLayer::NeedsSameBlob) {
        return {isOci ? omitted : QStringList()};
    }
    // The index would hold each placeholder to its digest.
    return {omitted + (isOci ? QStringList{"index.json", "oci-layout"} : QStringList()), omitted};
}

} // namespace

std::vector<Omission> planOmissions(const Folders& folders, const HostSession& sender, const ImageFacts& image,
                                    const std::vector<HostSession>& receivers, const std::stop_token& stop)
{
    const std::vector<qsizetype> counts =
        mapConcurrently(receivers, [&](const HostSession& host) { return countHeldLayers(host, image.layers, stop); });
    const qsizetype most = std::ranges::max(counts);
    const QStringList files = most == 0 ? QStringList() : filesOfLayers(folders, sender, image, most, stop);
    std::vector<Omission> omissions;
    omissions.reserve(receivers.size());
    for (std::size_t index = 0; index < receivers.size(); ++index) {
        omissions.push_back(
            omissionFor(backendOf(receivers[index].facts).heldLayers, image.layers, files.mid(0, counts[index])));
    }
    return omissions;
}

} // namespace rockyard
