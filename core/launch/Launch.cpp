#include "core/launch/Launch.h"

#include "core/base/Json.h"
#include "core/base/LogFilter.h"
#include "core/engines/Engine.h"
#include "core/launch/LaunchFlags.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QUuid>

namespace rockyard {
namespace {

/// Gives nothing for an image that is not on the host.
std::optional<ImageFacts> inspectImage(const HostSession& host, const QString& reference, const std::stop_token& stop)
{
    requireImageReference(reference);
    const CommandResult result = host.connection->run(
        {hostScript({"jobs", "inspect-image"}), QStringList{reference} + host.facts.requireEngine().command}, stop);
    if (result.status != 0) {
        return std::nullopt;
    }
    const Sections output(result.out);
    const QJsonValue json = QJsonDocument::fromJson(output.text("image").toUtf8())[0];
    const QJsonValue labels = json["Config"]["Labels"];
    ImageFacts image{reference, json["Id"].toString(),
                     plainText(labels[targetsLabel].toString().toUtf8()).split(',', Qt::SkipEmptyParts)};
    // Anyone can write a label, and this one mounts folders. It counts only on images from the user's own builds.
    if (output.has("builtHere")) {
        image.launch = LaunchDefaults::fromJson(parseJsonObject(labels[launchLabel].toString()));
    }
    return image;
}

ImageFacts requireImage(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop)
{
    if (auto image = inspectImage(host, request.imageId.isEmpty() ? request.image : request.imageId, stop)) {
        return *image;
    }
    if (!request.imageId.isEmpty()) {
        throw Error(QString("This build's image has been deleted from %1.").arg(host.facts.hostName),
                    "Rebuild it. What the host still has cached is not compiled again.");
    }
    throw Error(QString("The image %1 is not on %2.").arg(request.image, host.facts.hostName),
                QString("Check its name, build it there, or run '%1 pull %2' on the host.")
                    .arg(host.facts.requireEngine().isPodman() ? "podman" : "docker",
                         nameToPull(host.facts.requireEngine(), request.image)));
}

void makeWorkspace(const HostSession& host, const QString& path, const std::stop_token& stop)
{
    if (path.isEmpty()) {
        return;
    }
    if (const auto result = host.connection->run(Command::program({"mkdir", "-p", "--", path}), stop);
        result.status != 0) {
        throw Error(QString("Can't create the workspace %1 on %2.").arg(path, host.facts.hostName),
                    "Create it there, or choose another workspace in the recipe.", result.complaint());
    }
}

QString freeContainerName(const HostSession& host, const QString& image, const std::vector<Container>& taken)
{
    static const QRegularExpression unfit("[^A-Za-z0-9_.-]+");
    const QString stem =
        QString("%1-%2").arg(image.section('/', -1).section(':', 0, 0), host.facts.account.name).replace(unfit, "-");
    QString name = stem;
    for (int number = 2; std::ranges::count(taken, name, &Container::name) > 0; ++number) {
        name = QString("%1-%2").arg(stem).arg(number);
    }
    return name;
}

void requireFreeName(const QString& name, const std::vector<Container>& taken)
{
    static const QRegularExpression form(R"(\A[A-Za-z0-9][A-Za-z0-9_.-]+\z)");
    if (!form.match(name).hasMatch()) {
        throw Error(QString("'%1' is not a container name.").arg(name),
                    "Use two or more letters, digits, dots, dashes and underscores.");
    }
    if (std::ranges::count(taken, name, &Container::name) > 0) {
        throw Error(QString("The container %1 exists already, with another image or other settings.").arg(name),
                    "Open a shell in it, remove it, or choose another name.");
    }
}

void createContainer(const HostSession& host, const QString& name, const QStringList& labels, const ImageFacts& image,
                     const LaunchPlan& plan, const std::stop_token& stop)
{
    // The name is also the host name inside, so that the prompt says where the shell is.
    QStringList run{"run", "--detach", "--name", name, "--hostname", name.left(63)};
    const QString attemptLabel = "org.rockyard.attempt=" + QUuid::createUuid().toString(QUuid::Id128);
    for (const QString& label : labels + QStringList{attemptLabel}) {
        run << "--label" << label;
    }
    if (plan.arguments().contains("--network=host")) {
        run << "--add-host" << name.left(63) + ":127.0.0.1";
    }
    const Account& account = host.facts.account;
    QStringList setUp{"exec", "--user", "0:0", name, "/bin/sh", "-c", hostScript({"container-setup"}), "sh"};
    setUp << account.name << QString::number(account.uid) << QString::number(account.gid) << account.home;
    for (const QString& path : plan.devices) {
        setUp << QString::number(host.facts.devices.at(path).groupId);
    }
    makeWorkspace(host, plan.workspace, stop);
    // A container left half set up would be reused by the next launch.
    try {
        host.askEngine(run + plan.arguments() + QStringList{"--entrypoint", "sleep", image.id, "infinity"},
                       "start a container", stop);
        host.askEngine(setUp, "set up your user in the container", stop);
    } catch (const std::exception&) {
        const QString script =
            R"(label=$1; shift; "$@" ps --all --quiet --filter "label=$label" | xargs -r "$@" rm --force)";
        host.connection->run({script, QStringList{attemptLabel} + host.facts.requireEngine().command}, {});
        throw;
    }
}

// Only what the user chose goes in. Sizes and limits shift with the host's kernel, and make no other container.
QString settingsHash(const ImageFacts& image, const LaunchPlan& plan)
{
    QStringList settings{image.id, compactJson(image.launch.toJson())};
    for (const Gpu& gpu : plan.gpus) {
        settings << (gpu.isAmd() ? gpu.device : gpu.id);
    }
    return QCryptographicHash::hash(settings.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex();
}

QStringList devicesThatOpen(const HostSession& host, const QString& container, const QStringList& devices,
                            const std::stop_token& stop)
{
    if (devices.isEmpty()) {
        return {};
    }
    const QString script = R"(for device; do if (exec 3<>"$device") 2>/dev/null; then echo "$device"; fi; done)";
    const QByteArray opened = host.askEngine(QStringList{"exec", container, "/bin/sh", "-c", script, "sh"} + devices,
                                             "check the devices", stop);
    return plainText(opened).split('\n', Qt::SkipEmptyParts);
}

} // namespace

Launched launchContainer(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop)
{
    const ImageFacts image = requireImage(host, request, stop);
    const LaunchPlan plan = planLaunch(host.facts, image, request.gpus, Lifetime::Lasting);
    const QString settings = settingsHash(image, plan);
    const std::vector<Container> existing = listContainers(host, stop);
    const auto same = std::ranges::find_if(existing, [&](const Container& container) {
        return container.settingsHash == settings &&
               (request.containerName.isEmpty() || request.containerName == container.name);
    });

    Launched launched{.container = request.containerName, .notes = plan.notes};
    if (same != existing.end()) {
        launched.container = same->name;
        startContainer(host, *same, stop);
    } else {
        if (launched.container.isEmpty()) {
            launched.container = freeContainerName(host, request.image, existing);
        }
        requireFreeName(launched.container, existing);
        const QStringList labels{ownerLabel(host.facts.account),
                                 QString("%1=%2").arg(containerImageLabel, request.image),
                                 QString("%1=%2").arg(containerSettingsLabel, settings)};
        createContainer(host, launched.container, labels, image, plan, stop);
    }
    launched.devices = devicesThatOpen(host, launched.container, plan.devices, stop);
    if (launched.devices.size() < plan.devices.size()) {
        QStringList closed = plan.devices;
        closed.removeIf([&](const QString& path) { return launched.devices.contains(path); });
        launched.notes.prepend(QString("These devices don't open in the container: %1.").arg(closed.join(", ")));
    }
    return launched;
}

OneOffRun::OneOffRun(HostSession host, const LaunchRequest& request, const QStringList& command,
                     std::optional<TerminalSize> terminal, const std::stop_token& stop)
    : m_host(std::move(host)), m_terminal(terminal),
      m_name("rockyard-run-" + QUuid::createUuid().toString(QUuid::Id128))
{
    // An image that is not there yet is the engine's to pull.
    const EngineFacts& engine = m_host.facts.requireEngine();
    const std::optional<ImageFacts> present = inspectImage(m_host, request.image, stop);
    const ImageFacts image = present.value_or(ImageFacts{nameToPull(engine, request.image)});
    const LaunchPlan plan = planLaunch(m_host.facts, image, request.gpus, Lifetime::OneCommand);
    m_workspace = plan.workspace;
    m_notes = plan.notes;
    if (!present) {
        m_notes << QString("%1 has no image %2, so its engine will try to pull it. 'rockyard-cli job list' names the "
                           "images that you built.")
                       .arg(m_host.facts.hostName, request.image);
    }
    m_words = engine.command + QStringList{"run", "--rm", "--interactive", "--name", m_name} + plan.arguments();
    if (terminal) {
        m_words << "--tty";
    }
    m_words << "--entrypoint=" << image.reference << command;
}

Channel OneOffRun::start(const std::stop_token& stop) const
{
    makeWorkspace(m_host, m_workspace, stop);
    return m_host.connection->open(Command::program(m_words, m_terminal));
}

void OneOffRun::kill() const
{
    m_host.connection->run(Command::program(m_host.facts.requireEngine().command + QStringList{"kill", m_name}), {});
}

} // namespace rockyard
