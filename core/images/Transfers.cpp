#include "core/images/Transfers.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/images/ImageRepair.h"
#include "core/images/Images.h"
#include "core/inventory/Registry.h"
#include "core/logs/Diagnoser.h"

namespace rockyard {
namespace {

TransferProgress progressIn(const QString& line)
{
    static const QRegularExpression counts(R"(^Pulled (\d+) of (\d+) layers(?:, (\d+) of (\d+) MB)?)");
    const QRegularExpressionMatch match = counts.match(line);
    const int first = match.hasCaptured(3) ? 3 : 1;
    const double whole = match.captured(first + 1).toDouble();
    return {line, whole > 0 ? std::optional(match.captured(first).toDouble() / whole) : std::nullopt};
}

/// `arguments` start with pull or push, and end with the image's name. Gives the engine's last lines.
QString transfer(Services& services, const HostSession& host, const QStringList& arguments,
                 const TransferReport& report, const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    const Registry registry = findRegistry(services);
    const QString login = registry.holds(arguments.back()) ? registryLogin(services, registry, stop) : QString();
    const Channel channel =
        host.connection->open({hostScript("images/transfer"),
                               {transferLine(engine, arguments, !login.isEmpty()), login, shellJoin(engine.command)}});
    channel->closeInput();
    QByteArray pending;
    QStringList said;
    Output output;
    while (!output.status) {
        output = channel->read(stop);
        pending += output.out + output.err;
        const qsizetype end = pending.lastIndexOf('\n') + 1;
        for (const QString& line : plainText(pending.left(end)).split('\n', Qt::SkipEmptyParts)) {
            if (line.startsWith("Pulled ")) {
                TransferProgress progress = progressIn(line);
                progress.text.replace(0, 4, arguments.front() == "push" ? "Push" : "Pull");
                report(progress);
            } else {
                said = said.mid(said.size() >= 8 ? 1 : 0) << line;
            }
        }
        pending.remove(0, end);
    }
    if (output.status == 0) {
        return said.join('\n');
    }
    const QString summary = tr("%1 could not %2 %3.").arg(host.facts.hostName, arguments.front(), arguments.back());
    static const QRegularExpression refusal("(?i)unauthorized|authentication required|no basic auth|denied");
    if (registry.holds(arguments.back()) && said.join(' ').contains(refusal)) {
        throw Error(
            summary.chopped(1) + tr(": the registry refused the login."),
            tr("Correct its user and password in the menu Tools > Team registry, or with 'rockyard-cli registry set'."),
            said.join('\n'));
    }
    throw Diagnoser(services.folders)
        .explained({summary, tr("Check its name, and that the host reaches its registry."), said.join('\n')});
}

} // namespace

void pullImage(Services& services, const HostSession& host, const QString& reference, const TransferReport& report,
               const std::stop_token& stop)
{
    requireImageReference(reference);
    if (!backendOf(host.facts).reachesRegistries) {
        throw Error(tr("%1 is a Slurm login node, so nothing is pulled there.").arg(host.facts.hostName),
                    tr("Launch the image by its name, and the node pulls it. Or copy it from another host."));
    }
    transfer(services, host, {"pull", nameToPull(host.facts.requireEngine(), reference)}, report, stop);
    if (const auto image =
            host.facts.requireEngine().hasContainerdStore ? inspectImage(host, reference, stop) : std::nullopt;
        image && image->isHollow) {
        report({tr("Fetching the layers that Docker skipped")});
        mendImage(services, host, *image, stop);
    }
}

QString pushImage(Services& services, const HostSession& host, const ImageFacts& image, const QString& name,
                  const TransferReport& report, const std::stop_token& stop)
{
    QString said;
    if (const EngineFacts& engine = host.facts.requireEngine(); backendOf(engine).pushesWithoutName) {
        said = transfer(services, host, {"push", "--digestfile=digest", image.id, name}, report, stop);
    } else {
        // Docker pushes only by name. Removing an image's last name would delete it.
        const std::optional<ImageFacts> before = inspectImage(host, name, stop);
        host.askEngine({"tag", image.id, name}, tr("name the image for the registry"), stop);
        const auto restoreName = qScopeGuard([&] {
            const QStringList undo = before ? QStringList{"tag", before->id, name} : QStringList{"rmi", name};
            try {
                if (image.hasName && host.connection->isAlive()) {
                    host.connection->run(Command::program(engine.command + undo), {});
                }
            } catch (const Error&) {
                return; // The name stays, and does no harm.
            }
        });
        said = transfer(services, host, {"push", name}, report, stop);
    }
    static const QRegularExpression digest("digest: (sha256:[0-9a-f]{64})");
    if (const QRegularExpressionMatch match = digest.match(said); match.hasMatch()) {
        return match.captured(1);
    }
    throw Error(tr("The engine on %1 pushed %2, but named no digest.").arg(host.facts.hostName, name),
                tr("Copy it without the registry."), said);
}

} // namespace rockyard
