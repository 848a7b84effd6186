#include "core/images/HeldLayers.h"

#include "core/backends/Backend.h"
#include "core/base/LooseJson.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/images/Images.h"
#include "core/store/Cache.h"

namespace rockyard {
namespace {

/// What a receiver has of one image.
struct Holding {
    std::map<QString, QStringList> images; ///< Their layers, by their ids.
    QStringList spools;
    QStringList spooledFiles;

    bool has(const QString& layer) const
    {
        return std::ranges::any_of(images, [&](const auto& image) { return image.second.contains(layer); });
    }
};

/// A layer of the image that is sent.
struct SentLayer {
    QString digest;
    QString file; ///< In the sender's archive.
    qint64 bytes = 0;
};

Holding askHolding(const HostSession& host, const QString& key, const QStringList& layers, const std::stop_token& stop)
{
    const Command ask{hostScript("images/held"),
                      QStringList{key, layers.join('\n')} + host.facts.requireEngine().command};
    Holding holding;
    try {
        const Sections output(host.connection->run(ask, stop, std::chrono::minutes(5)).out);
        for (const QString& line : output.lines("images")) {
            const QStringList words = line.split(' ', Qt::SkipEmptyParts);
            holding.images[words.value(0)] = words.mid(1);
        }
        // The names go into the sender's command.
        static const QRegularExpression plain(R"(\A\d+ \w[\w./-]*\z)");
        for (const QString& path : output.namesAfter("spool ")) {
            const QStringList lines = output.lines("spool " + path);
            if (!lines.isEmpty() && lines.filter(plain).size() == lines.size()) {
                holding.spools << lines.back().section(' ', 0, 0) + ' ' + path;
                holding.spooledFiles << QStringList(lines).replaceInStrings(QRegularExpression(R"(\A\d+ )"), "");
            }
        }
    } catch (const Error&) {
        return {}; // The stream meets the same trouble, and reports it.
    }
    return holding;
}

QString chainKey(const QStringList& layers, qsizetype index)
{
    return shortHash(layers.mid(0, index + 1).join(' '));
}

/// Only a whole archive tells, so the answers are kept. A name that no longer holds makes a copy send more.
QStringList askFilesOfLayers(const Folders& folders, const HostSession& sender, const ImageFacts& image,
                             const QSet<QString>& wanted, const std::stop_token& stop)
{
    const QStringList& layers = image.layers;
    const Cache cache(folders);
    const QString key = "layer files on " + sender.facts.hostName + layers.front();
    const QString before = cache.find(key).value_or(QString());
    const Fields known(before);
    QStringList files;
    bool lacksAny = false;
    for (qsizetype index = 0; index < layers.size(); ++index) {
        files << known.text(known.has(layers[index]) ? layers[index] : chainKey(layers, index));
        lacksAny = lacksAny || (files.back().isEmpty() && wanted.contains(layers[index]));
    }
    if (!lacksAny) {
        return files;
    }
    const Command read{hostScript("images/manifest"), QStringList{image.id} + sender.facts.requireEngine().command};
    const QByteArray manifest = sender.connection->run(read, stop, std::chrono::hours(2)).out;
    files = jsonStrings(QJsonDocument::fromJson(manifest)[0]["Layers"]);
    // They go into other hosts' commands.
    static const QRegularExpression plain(R"(\A(blobs/sha256/)?[0-9a-f]{64}(\.tar|/layer\.tar)?\z)");
    if (files.size() != layers.size() || files.filter(plain).size() != files.size()) {
        return QStringList(layers.size());
    }
    QStringList lines = before.split('\n', Qt::SkipEmptyParts);
    for (qsizetype index = 0; index < layers.size(); ++index) {
        // Before version 25, Docker names a layer's file after all that lies below it.
        lines << (files[index].endsWith("/layer.tar") ? chainKey(layers, index) : layers[index]) + ' ' + files[index];
    }
    cache.keep(key, lines.last(std::min<qsizetype>(lines.size(), 1000)).join('\n'));
    return files;
}

std::vector<SentLayer> describeLayers(const Folders& folders, const HostSession& sender, const ImageFacts& image,
                                      const QSet<QString>& wanted, const std::stop_token& stop)
{
    const QString form = backendOf(sender.facts).savedLayerFile;
    const QStringList files =
        form.isEmpty()
            ? askFilesOfLayers(folders, sender, image, wanted, stop)
            : QStringList(image.layers).replaceInStrings(QRegularExpression("\\Asha256:(.*)"), form.arg("\\1"));
    const std::vector<qint64> sizes = estimateLayerBytes(sender, image, stop);
    std::vector<SentLayer> layers;
    layers.reserve(sizes.size());
    for (qsizetype index = 0; index < files.size(); ++index) {
        layers.push_back({image.layers[index], files[index], sizes[index]});
    }
    return layers;
}

qint64 bytesOf(const std::vector<SentLayer>& layers)
{
    return std::transform_reduce(layers.begin(), layers.end(), qint64{0}, std::plus(), std::mem_fn(&SentLayer::bytes));
}

/// Takes as many as it can from one image. Reading all of that is not worth a hundredth of it.
void borrow(Omission& omission, const std::vector<SentLayer>& lacking, const Holding& holding, qint64 imageBytes)
{
    std::vector<SentLayer> best;
    QString lender;
    for (const auto& image : holding.images) {
        std::vector<SentLayer> lent = lacking;
        std::erase_if(
            lent, [&](const SentLayer& layer) { return layer.file.isEmpty() || !image.second.contains(layer.digest); });
        if (bytesOf(lent) > bytesOf(best)) {
            std::tie(best, lender) = std::tie(lent, image.first);
        }
    }
    if (bytesOf(best) <= imageBytes / 100) {
        return;
    }
    omission.lender = lender;
    for (const SentLayer& layer : best) {
        omission.omitted << layer.file;
        omission.borrowed << layer.digest + '=' + layer.file;
        // An archive of many small files is larger than they are.
        omission.largestBorrowed = std::max(omission.largestBorrowed, layer.bytes * 3 + (16 << 20));
    }
}

Omission replacing(HeldLayer way, const std::vector<SentLayer>& layers, const ImageFacts& image, const Holding& holding,
                   bool borrows)
{
    qsizetype common = 0;
    for (const auto& held : holding.images) {
        common =
            std::max<qsizetype>(common, std::ranges::mismatch(image.layers, held.second).in1 - image.layers.begin());
    }
    Omission omission;
    std::vector<SentLayer> lacking;
    for (const SentLayer& layer : layers) {
        if (layer.file.isEmpty() || holding.spooledFiles.contains(layer.file)) {
            continue;
        }
        // One file serves all layers with its content.
        if (way == HeldLayer::MayBeEmpty && image.layers.lastIndexOf(layer.digest) < common) {
            omission.placeholders << layer.file;
        } else {
            lacking.push_back(layer);
        }
    }
    omission.placeholders.removeDuplicates();
    omission.omitted = omission.placeholders;
    if (borrows) {
        borrow(omission, lacking, holding, bytesOf(layers));
    }
    // The index would hold each file to the digest that the sender's has.
    if (omission.omitted.value(0).startsWith("blobs/")) {
        omission.omitted << "index.json" << "oci-layout";
    }
    return omission;
}

std::vector<Omission> waysFor(HeldLayer way, const std::vector<SentLayer>& layers, const ImageFacts& image,
                              const Holding& holding)
{
    std::vector<Omission> ways(1);
    for (const SentLayer& layer : way == HeldLayer::NeedsSameBlob ? layers : std::vector<SentLayer>()) {
        if (layer.file.startsWith("blobs/") && holding.has(layer.digest)) {
            ways.front().omitted << layer.file;
        }
    }
    ways.push_back(replacing(way, layers, image, holding, true));
    // Borrowing needs room that the receiver may lack.
    if (!ways.back().lender.isEmpty()) {
        ways.push_back(replacing(way, layers, image, holding, false));
    }
    std::erase_if(ways, [](const Omission& omission) { return omission.omitted.isEmpty(); });
    if (ways.empty() && !holding.spools.isEmpty()) {
        ways.emplace_back();
    }
    for (Omission& omission : ways) {
        omission.spools = holding.spools;
        omission.omitted << holding.spooledFiles;
        omission.omitted.removeDuplicates();
    }
    return ways;
}

} // namespace

QString copyKey(const HostSession& sender, const ImageFacts& image)
{
    return shortHash(sender.facts.hostName + ' ' + image.id);
}

std::vector<std::vector<Omission>> planOmissions(const Folders& folders, const HostSession& sender,
                                                 const ImageFacts& image, const std::vector<HostSession>& receivers,
                                                 const std::stop_token& stop)
{
    const std::vector<Holding> holdings = mapConcurrently(receivers, [&](const HostSession& host) {
        return askHolding(host, copyKey(sender, image), image.layers, stop);
    });
    QSet<QString> wanted;
    for (const QString& layer : image.layers) {
        if (std::ranges::any_of(holdings, [&](const Holding& holding) { return holding.has(layer); })) {
            wanted << layer;
        }
    }
    const std::vector<SentLayer> layers =
        wanted.isEmpty() ? std::vector<SentLayer>() : describeLayers(folders, sender, image, wanted, stop);
    std::vector<std::vector<Omission>> ways;
    ways.reserve(receivers.size());
    for (std::size_t index = 0; index < receivers.size(); ++index) {
        ways.push_back(waysFor(backendOf(receivers[index].facts).heldLayers, layers, image, holdings[index]));
    }
    return ways;
}

} // namespace rockyard
