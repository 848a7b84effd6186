#include "ui/launch/Launcher.h"

#include "core/backends/Scheduler.h"
#include "core/launch/Profiles.h"
#include "core/runs/RunRequest.h"
#include "ui/launch/LaunchSheet.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

// The Hosts page tells of a database that can't be used.
void logProfileProblem(const Error& error)
{
    spdlog::warn("{}", error.what());
}

} // namespace

QString profileTitle(const LaunchProfile& profile)
{
    return profile.name == lastLaunchName(profile.request.image)
               ? Launcher::tr("%1 with its last settings").arg(shortImageName(profile.request.image))
               : profile.name;
}

Launcher::Launcher(Services& services, HostBoard& board, TerminalTabs& terminals)
    : QObject(&terminals), m_services(services), m_board(board), m_terminals(terminals)
{
    connect(&board, &HostBoard::inventoryRead, this, &Launcher::readProfiles);
    connect(&board, &HostBoard::databaseChanged, this, &Launcher::readProfiles);
}

void Launcher::readProfiles()
{
    m_reading.cancel();
    m_reading = startTask(
        this, [&database = m_services.database](const TaskContext&) { return database.profiles(); },
        [this](const std::vector<LaunchProfile>& profiles) {
            if (std::exchange(m_profiles, profiles) != profiles) {
                Q_EMIT profilesChanged();
            }
        },
        logProfileProblem);
}

void Launcher::launch(const LaunchProfile& profile)
{
    const HostBoard::Entry* entry = m_board.find(profile.request.host);
    const bool allocatesUnseen = profile.name.isEmpty() && entry && schedulerOf(entry->host).allocates();
    const QMap<QString, QString> known = unsavedValuesOf(profile);
    if (allocatesUnseen || known.size() < profile.unsavedVariables.size()) {
        openSheet(profile);
        return;
    }
    LaunchRequest request = profile.request;
    request.options.env.insert(known);
    request.sparesOthers = true;
    open(request);
    if (!profile.name.isEmpty()) {
        startTask(
            this,
            [&services = m_services, profile](const TaskContext&) {
                saveProfile(services, findProfile(services, profile.request.host, profile.name));
            },
            [this] { readProfiles(); }, logProfileProblem);
    }
}

void Launcher::open(const LaunchRequest& request)
{
    m_terminals.openShell({.kind = ShellTarget::Kind::Launch, .host = request.host, .launch = request});
    Q_EMIT launched(request.host, request.image);
}

QMap<QString, QString> Launcher::unsavedValuesOf(const LaunchProfile& profile) const
{
    QMap<QString, QString> values = m_unsavedValues.value({profile.request.host, profile.name});
    values.removeIf(
        [&](const QMap<QString, QString>::iterator& value) { return !profile.unsavedVariables.contains(value.key()); });
    return values;
}

LaunchProfile Launcher::withUnsavedValues(LaunchProfile profile) const
{
    for (const QString& name : profile.unsavedVariables) {
        profile.request.options.env[name] = unsavedValuesOf(profile).value(name);
    }
    return profile;
}

void Launcher::offerRun(const LaunchRequest& subject)
{
    const std::vector<LaunchProfile> recent = profilesFor(m_profiles, subject);
    LaunchProfile start = recent.empty() ? LaunchProfile{{}, subject} : withUnsavedValues(recent.front());
    LaunchOptions& options = start.request.options;
    const HostBoard::Entry* host = m_board.find(subject.host);
    const bool hasNone =
        host && host->result.facts && host->result.facts->gpus.empty() && !schedulerOf(host->host).allocates();
    options.gpus = hasNone ? "all" : usualRunGpus;
    options.sync = subject.options.sync ? subject.options.sync : options.sync;
    options.command.reset();
    start.request.containerName.clear();
    Q_EMIT runRequested(start);
}

void Launcher::openSheet(const LaunchProfile& profile)
{
    auto* sheet = openDialog(new LaunchSheet(m_services, withUnsavedValues(profile), m_terminals.window()));
    connect(sheet, &LaunchSheet::profilesChanged, this, &Launcher::readProfiles);
    // Once the sheet has closed, or the terminal would not get the keyboard.
    connect(
        sheet, &LaunchSheet::confirmed, this,
        [this](const LaunchRequest& request) {
            m_unsavedValues[{request.host, lastLaunchName(request.image)}] = request.options.env;
            open(request);
        },
        Qt::QueuedConnection);
}

} // namespace rockyard
