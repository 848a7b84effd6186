#include "core/images/Images.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/LooseJson.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/model/Rocm.h"

#include <QCryptographicHash>

namespace rockyard {
namespace {

std::vector<ImageLayer> layersIn(const QString& history)
{
    static const QRegularExpression wrapping(R"(\A/bin/sh -c #\(nop\) *| # buildkit\z)");
    static const QRegularExpression shell(R"(\A(RUN )?(\|\d+ .*?)?/bin/(ba)?sh (-o pipefail )?-c )");
    std::vector<ImageLayer> layers;
    for (const QString& entry : ('\n' + history).split("\n@layer ", Qt::SkipEmptyParts)) {
        const QString instruction = entry.section('|', 1).trimmed().remove(wrapping).replace(shell, R"(RUN \2)");
        layers.insert(layers.begin(), {bytesInEngineText(entry), instruction});
    }
    return layers;
}

/// A cluster's archive has an image's own configuration, in which the keys are spelt otherwise.
QJsonObject asEnginesDescribeIt(QJsonObject json)
{
    if (const QJsonValue stored = json.value("Stored"); stored.isObject()) {
        json["Config"] = stored["config"];
        json["Created"] = stored["created"];
        json["Architecture"] = stored["architecture"];
        json["RootFS"] = QJsonObject{{"Layers", stored["rootfs"]["diff_ids"]}};
    }
    return json;
}

QString fingerprintOf(const QJsonObject& json)
{
    const QJsonValue config = json["Config"];
    QJsonObject parts{{"layers", json["RootFS"]["Layers"]},
                      {"processor", json["Architecture"]},
                      {"labels", config["Labels"].toObject()},
                      {"user", config["User"].toString()},
                      {"folder", config["WorkingDir"].toString()}};
    for (const char* key : {"Env", "Entrypoint", "Cmd"}) {
        parts[key] = config[key].toArray();
    }
    return QCryptographicHash::hash(compactJson(parts).toUtf8(), QCryptographicHash::Sha256).toHex();
}

std::vector<ImageLayer> archivedLayers(const HostSession& host, const QString& id, const std::stop_token& stop)
{
    const QJsonValue stored =
        QJsonDocument::fromJson(host.askEngine({"image", "inspect", id}, tr("read the image"), stop))[0]["Stored"];
    QString history;
    for (const auto& step : stored["history"].toArray()) {
        history.prepend("@layer |" + plainText(step.toObject().value("created_by").toString().toUtf8()) + '\n');
    }
    return layersIn(history);
}

void addPins(ImageContents& contents)
{
    QStringList instructions;
    std::ranges::transform(contents.layers, std::back_inserter(instructions), &ImageLayer::instruction);
    contents.pins = findPins(instructions);
}

} // namespace

std::vector<ListedImage> listImages(const HostSession& host, const std::stop_token& stop)
{
    const Command list{hostScript("images/list"),
                       QStringList{recipeLabel} + storeAndCommand(host.facts.requireEngine())};
    const Sections output(
        plainText(host.askThroughScript(list, tr("list its images"), stop, std::chrono::minutes(1))).toUtf8());
    const QString ours = output.text("ours");
    const Fields sizes(output.text("sizes"));
    static const QRegularExpression forBuildsOnly(
        "<none>|^rockyard/(source|mending|unseen):|/rockyard/[^:]*-layers:[0-9a-f]{64}$");
    std::vector<ListedImage> images;
    std::map<QString, int> namesOfId;
    for (const QString& line : output.lines("images")) {
        const QStringList fields = line.split('|');
        const QString name = shortImageName(fields.value(1));
        if (fields.size() < 4 || name.contains(forBuildsOnly)) {
            continue;
        }
        const QString id = QString(fields[0]).remove("sha256:");
        const QDateTime made = timeInEngineText(fields[3]);
        images.push_back(
            {host.facts.hostName, id, name, listedImageBytes(sizes, id, fields[2]), made, ours.contains(id)});
        namesOfId[id] += name.startsWith(jobTagPrefix) ? 0 : 1;
    }
    std::erase_if(images, [&](const ListedImage& image) {
        return image.name.startsWith(jobTagPrefix) && namesOfId[image.id] > 0;
    });
    std::ranges::stable_sort(images, std::greater(), &ListedImage::createdAt);
    return images;
}

ImageFacts readImageFacts(const QString& reference, const QJsonObject& json, bool builtHere)
{
    const QJsonValue labels = json["Config"]["Labels"];
    ImageFacts image{.reference = reference, .id = json["Id"].toString(), .recipe = labels[recipeLabel].toString()};
    for (const QString& variable : jsonStrings(json["Config"]["Env"])) {
        image.env[variable.section('=', 0, 0)] = variable.section('=', 1);
    }
    image.targets = labels[targetsLabel] == "" ? QStringList() : targetsOf(image, labels[targetsLabel].toString());
    image.rocmVersion = rocmVersionOf(image);
    image.bytes = image.archiveBytes = json["Size"].toInteger();
    image.createdAt = QDateTime::fromString(json["Created"].toString(), Qt::ISODateWithMs);
    image.processor = json["Architecture"].toString();
    image.isHollow = json.contains("Descriptor") && !json["RootFS"].toObject().contains("Layers");
    image.fingerprint = image.isHollow ? QString() : fingerprintOf(json);
    image.digestNames = jsonStrings(json["RepoDigests"]);
    std::ranges::stable_partition(image.digestNames, [](const QString& name) { return withRegistry(name) == name; });
    image.workdir = json["Config"]["WorkingDir"].toString();
    image.entrypoint = jsonStrings(json["Config"]["Entrypoint"]);
    image.command = jsonStrings(json["Config"]["Cmd"]);
    image.layers = jsonStrings(json["RootFS"]["Layers"]);
    image.hasName = !json["RepoTags"].toArray().isEmpty();
    image.builtHere = builtHere;
    image.carriesCache = labels[cacheLabel].isString();
    // Anyone can write a label, and these mount folders and write to them.
    if (builtHere) {
        image.launch = LaunchDefaults::fromText(labels[launchLabel].toString());
        image.editable = labels[editableLabel].toString().split(',', Qt::SkipEmptyParts);
    }
    return image;
}

bool foundImage(const HostSession& host, const QString& reference, const CommandResult& inspection)
{
    static const QRegularExpression absent("(?i)no such (image|object)|image not known|failed to find image");
    if (inspection.wasKilled()) {
        throw lostConnection(host.facts.hostName);
    }
    if (inspection.status != 0 && !inspection.complaint().contains(absent)) {
        throw Error(tr("The engine on %1 could not look for the image %2.").arg(host.facts.hostName, reference),
                    tr("Correct the problem in the engine's message, then try again."), inspection.complaint());
    }
    return inspection.status == 0;
}

std::optional<ImageFacts> inspectImage(const HostSession& host, const QString& reference, const std::stop_token& stop)
{
    requireImageReference(reference);
    const CommandResult result = host.connection->run(
        {hostScript("images/inspect"), QStringList{reference} + storeAndCommand(host.facts.requireEngine())}, stop);
    if (!foundImage(host, reference, result)) {
        return std::nullopt;
    }
    const Sections output(result.out);
    QJsonObject json = asEnginesDescribeIt(QJsonDocument::fromJson(output.text("image").toUtf8())[0].toObject());
    const QJsonObject ofContainer = parseJsonObject(output.text("settings"));
    if (!ofContainer.isEmpty()) {
        json["Config"] = ofContainer;
    }
    ImageFacts image =
        readImageFacts(reference, json, output.lines("built").contains(json["Id"].toString().section(':', -1)));
    image.settingsAreKnown = !image.isHollow || !ofContainer.isEmpty();
    if (const qint64 unpacked = output.text("size").toLongLong(); unpacked > 0) {
        image.bytes = unpacked;
    }
    return image;
}

ImageFacts requireImage(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop)
{
    if (auto image = inspectImage(host, request.imageId.isEmpty() ? request.image : request.imageId, stop)) {
        image->reference = request.image;
        image->rocmVersion = rocmVersionOf(*image);
        return *image;
    }
    if (!request.imageId.isEmpty()) {
        throw Error(tr("This image has been deleted from %1.").arg(host.facts.hostName),
                    tr("Rebuild it. What the host still has cached is not compiled again."));
    }
    throw Error(
        tr("The image %1 is not on %2.").arg(request.image, host.facts.hostName),
        tr("Check its name, build it there, copy it there, or pull it: on the Containers page, or with 'rockyard-cli "
           "image pull %1 --host %2'.")
            .arg(request.image, host.facts.hostName));
}

void removeImages(const HostSession& host, const QStringList& images, const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    const QString purpose = tr("remove %1").arg(images.mid(0, 3).join(", "));
    if (backendOf(engine).reachesRegistries) {
        host.askThroughScript({hostScript("images/remove"), QStringList{shellJoin(engine.command)} + images}, purpose,
                              stop);
        return;
    }
    for (const QString& image : images) {
        host.askEngine({"rmi", image}, purpose, stop);
    }
}

std::vector<qint64> estimateLayerBytes(const HostSession& host, const ImageFacts& image, const std::stop_token& stop)
{
    const qsizetype count = image.layers.size();
    const Command read{hostScript("images/read"), QStringList{image.id, ""} + host.facts.requireEngine().command};
    const std::vector<ImageLayer> steps = layersIn(plainText(host.connection->run(read, stop).out));
    qsizetype emptyLayers = count - std::ranges::count_if(steps, &ImageLayer::bytes);
    static const QRegularExpression makesLayer(R"(\A(RUN|COPY|ADD|WORKDIR) )");
    std::vector<qint64> sizes;
    for (const ImageLayer& step : steps) {
        if (step.bytes > 0 || (step.instruction.contains(makesLayer) && emptyLayers-- > 0)) {
            sizes.push_back(step.bytes);
        }
    }
    // Any of them may then be the large one.
    return std::ssize(sizes) == count ? sizes : std::vector<qint64>(count, image.bytes);
}

ImageContents readImage(const HostSession& host, const QString& reference, const std::stop_token& stop)
{
    ImageContents contents{requireImage(host, {.image = reference}, stop)};
    if (!backendOf(host.facts).runsContainers) {
        contents.layers = archivedLayers(host, contents.facts.id, stop);
        addPins(contents);
        return contents;
    }
    const QStringList arguments{contents.facts.id, contents.facts.recipe.isEmpty() ? "" : "lock"};
    const Command read{hostScript("images/read"), arguments + host.facts.requireEngine().command};
    // The lock comes first, on a line of its own, so that no text in the history can pass for it.
    const QString output =
        plainText("lock " + host.askThroughScript(read, tr("read %1").arg(reference), stop, std::chrono::minutes(1)));
    contents.layers = layersIn(output.section('\n', 1));
    addPins(contents);
    if (const QString lock = output.section('\n', 0, 0).mid(5); !parseJsonObject(lock).isEmpty()) {
        contents.lock = Lock::fromText(lock, tr("The lock file in %1").arg(reference));
    }
    return contents;
}

} // namespace rockyard
