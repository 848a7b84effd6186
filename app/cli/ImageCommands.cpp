#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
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

struct ImageListOptions : CommandOptions {
    QString host;

    void declare(Syntax syntax) override { declareHost(syntax, host); }
};

int imageList(const Context& context, const ImageListOptions& options)
{
    QJsonArray json;
    QList<QStringList> rows{{"NAME", "SIZE", "CREATED", "BUILT BY"}};
    for (const ListedImage& image : listImages(logInAndProbe(context, options.host), context.stop)) {
        json << QJsonObject{{"name", image.name},   {"host", image.host},
                            {"id", image.id},       {"bytes", image.bytes},
                            {"ours", image.isOurs}, {"created", image.createdAt.toUTC().toString(Qt::ISODate)}};
        rows << QStringList{image.name, formatBytes(image.bytes),
                            image.createdAt.toLocalTime().toString("yyyy-MM-dd HH:mm"), image.isOurs ? "Rockyard" : ""};
    }
    if (context.json) {
        printJson(json);
    } else {
        printTable(rows);
    }
    return 0;
}

int imageShow(const Context& context, const OneImage& options)
{
    const ImageContents image = readImage(logInAndProbe(context, options.host), options.image, context.stop);
    if (context.json) {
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

int imagePull(const Context& context, const OneImage& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    pullImage(
        context.services, host, options.image, [](const TransferProgress& progress) { printNote(progress.text); },
        context.stop);
    const ImageFacts image = requireImage(host, {.image = options.image}, context.stop);
    if (context.json) {
        printJson(QJsonObject{{"name", image.reference}, {"host", host.facts.hostName}, {"id", image.id}});
    } else {
        printLine(QString("%1 is on %2.").arg(image.reference, host.facts.hostName));
    }
    return 0;
}

} // namespace

void declareImageCommands(Syntax images)
{
    images.command("list", "List them", imageList);
    images.command("show", "Show one's layers, environment, pins and lock", imageShow);
    images.command("pull", "Have the host pull one", imagePull);
}

} // namespace rockyard::cli
