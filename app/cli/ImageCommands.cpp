#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/base/LogFilter.h"
#include "core/images/Images.h"
#include "core/images/InstalledPackages.h"
#include "core/images/Transfers.h"

namespace rockyard {
ROCKYARD_JSON(ImageLayer, bytes, instruction) // NOLINT
ROCKYARD_JSON(ImagePin, name, version, kind)  // NOLINT
} // namespace rockyard

namespace rockyard::cli {
namespace {

Json imageContentsJson(const ImageContents& image)
{
    return {{"name", image.facts.reference},
            {"id", image.facts.id},
            {"targets", image.facts.targets},
            {"layers", image.layers},
            {"env", image.facts.env},
            {"pins", image.pins},
            {"lock", image.lock ? parseJson(image.lock->toText()) : Json()}};
}

void printPart(const QString& heading, const QList<QStringList>& rows)
{
    if (!rows.isEmpty()) {
        printLine(heading);
        printTable(rows, "  ");
    }
}

int imageList(const Context& context, const OnHost& options)
{
    Json json = Json::array();
    QList<QStringList> rows{{"NAME", "SIZE", "CREATED", "BUILT BY"}};
    for (const ListedImage& image : listImages(logInAndProbe(context, options.host), context.stop)) {
        json.push_back(Json{{"name", image.name},
                            {"host", image.host},
                            {"id", image.id},
                            {"bytes", image.bytes},
                            {"ours", image.isOurs},
                            {"created", image.createdAt}});
        rows << QStringList{image.name, formatBytes(image.bytes),
                            image.createdAt.toLocalTime().toString("yyyy-MM-dd HH:mm"), image.isOurs ? "Rockyard" : ""};
    }
    return printResult(context, json, rows);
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
    printPart("Versions found in its build history", std::exchange(rows, {}));
    for (const LockedComponent& component : image.lock.value_or(Lock()).components) {
        rows << QStringList{component.name, component.version, component.commit};
    }
    printPart("Versions in its lock file (--json prints the whole file)", rows);
    return 0;
}

struct DiffOptions : OneImage {
    const QString& other = syntax.text("OTHER", "The image to compare it with", {.required = true});
    const QString& otherHost = syntax.text("--other-host", "The host of the other image, if that is a different host");
};

int imageDiff(const Context& context, const DiffOptions& options)
{
    const QString otherHost = options.otherHost.isEmpty() ? options.host : options.otherHost;
    settleLogin(context, options.host);
    settleLogin(context, otherHost);
    Json json = Json::array();
    QList<QStringList> rows{{"CHANGE", "KIND", "NAME", options.image, options.other}};
    for (const ImageDifference& each :
         diffImages(context.services, {options.image, options.host}, {options.other, otherHost}, context.stop)) {
        json.push_back(Json{{"kind", each.kind},
                            {"name", each.name},
                            {"first", each.first},
                            {"second", each.second},
                            {"change", each.change()}});
        rows << QStringList{each.change(), each.kind, each.name, each.first.value_or("-").simplified(),
                            each.second.value_or("-").simplified()};
    }
    return json.empty() ? printResult(context, json, "Their packages and variables are the same.")
                        : printResult(context, json, rows);
}

int imagePull(const Context& context, const OneImage& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    pullImage(
        context.services, host, options.image, [](const TransferProgress& progress) { printNote(progress.text); },
        context.stop);
    const ImageFacts image = requireImage(host, {.image = options.image}, context.stop);
    return printResult(context, {{"name", image.reference}, {"host", host.facts.hostName}, {"id", image.id}},
                       QString("%1 is on %2.").arg(image.reference, host.facts.hostName));
}

} // namespace

void declareImageCommands(Syntax images)
{
    images.command("list", "List the images on a host", imageList);
    images.command("show", "Show an image's layers, environment, versions and lock file", imageShow);
    images.command("diff", "Compare two images' ROCm, packages and variables", imageDiff);
    images.command("pull", "Pull an image on a host", imagePull);
}

} // namespace rockyard::cli
