#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/base/LogFilter.h"
#include "core/images/Images.h"
#include "core/images/Transfers.h"

namespace rockyard::cli {
namespace {

QJsonObject imageContentsJson(const ImageContents& image)
{
    const auto layerJson = [](const ImageLayer& layer) {
        return QJsonObject{{"bytes", layer.bytes}, {"instruction", layer.instruction}};
    };
    const auto pinJson = [](const ImagePin& pin) {
        return QJsonObject{{"name", pin.name}, {"version", pin.version}, {"kind", pin.kind}};
    };
    return {{"name", image.facts.reference},
            {"id", image.facts.id},
            {"targets", QJsonArray::fromStringList(image.facts.targets)},
            {"layers", toJsonArray(image.layers, layerJson)},
            {"env", toJsonObject(image.facts.env)},
            {"pins", toJsonArray(image.pins, pinJson)},
            {"lock", image.lock ? QJsonValue(image.lock->toJson()) : QJsonValue()}};
}

void printPart(const QString& heading, const QList<QStringList>& rows)
{
    if (!rows.isEmpty()) {
        printLine(heading);
        printTable(rows, "  ");
    }
}

} // namespace

int imageList(const Context& context)
{
    QJsonArray json;
    QList<QStringList> rows{{"NAME", "SIZE", "CREATED", "BUILT BY"}};
    for (const ListedImage& image : listImages(logInAndProbe(context), context.stop)) {
        json << QJsonObject{{"name", image.name},   {"host", image.host},
                            {"id", image.id},       {"bytes", image.bytes},
                            {"ours", image.isOurs}, {"created", image.createdAt.toUTC().toString(Qt::ISODate)}};
        rows << QStringList{image.name, formatBytes(image.bytes),
                            image.createdAt.toLocalTime().toString("yyyy-MM-dd HH:mm"), image.isOurs ? "Rockyard" : ""};
    }
    if (context.options.json) {
        printJson(json);
    } else {
        printTable(rows);
    }
    return 0;
}

int imageShow(const Context& context)
{
    const ImageContents image = readImage(logInAndProbe(context), context.options.image, context.stop);
    if (context.options.json) {
        printJson(imageContentsJson(image));
        return 0;
    }
    QList<QStringList> rows;
    for (const ImageLayer& layer : image.layers) {
        rows << QStringList{formatBytes(layer.bytes), layer.instruction.simplified().left(100)};
    }
    printPart("Layers", std::exchange(rows, {}));
    for (const auto& [name, value] : image.facts.env.asKeyValueRange()) {
        rows << QStringList{plainText((name + '=' + value).toUtf8())};
    }
    printPart("Environment", std::exchange(rows, {}));
    for (const ImagePin& pin : image.pins) {
        rows << QStringList{pin.name, pin.version, pin.kind};
    }
    printPart("Pins in its history", std::exchange(rows, {}));
    for (const LockedComponent& component : image.lock.value_or(Lock()).components) {
        rows << QStringList{component.name, component.version, component.commit};
    }
    printPart("Its lock; --json has all of it", rows);
    return 0;
}

int imagePull(const Context& context)
{
    const HostSession host = logInAndProbe(context);
    pullImage(
        context.services, host, context.options.image,
        [](const TransferProgress& progress) { printNote(progress.text); }, context.stop);
    const ImageFacts image = requireImage(host, {.image = context.options.image}, context.stop);
    if (context.options.json) {
        printJson(QJsonObject{{"name", image.reference}, {"host", host.facts.hostName}, {"id", image.id}});
    } else {
        printLine(QString("%1 is on %2.").arg(image.reference, host.facts.hostName));
    }
    return 0;
}

} // namespace rockyard::cli
