#include "ui/launch/Launcher.h"

#include "core/launch/Profiles.h"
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

Launcher::Launcher(Services& services, HostBoard& board, TerminalTabs& terminals)
    : QObject(&terminals), m_services(services), m_terminals(terminals)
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
    m_terminals.openShell({.kind = ShellTarget::Kind::Launch, .host = profile.request.host, .launch = profile.request});
    if (!profile.name.isEmpty()) {
        startTask(
            this,
            [&services = m_services, profile](const TaskContext&) {
                saveProfile(services, findProfile(services, profile.request.host, profile.name));
            },
            [this] { readProfiles(); }, logProfileProblem);
    }
}

void Launcher::openSheet(const LaunchProfile& profile)
{
    auto* sheet = new LaunchSheet(m_services, profile, m_terminals.window());
    connect(sheet, &LaunchSheet::profilesChanged, this, &Launcher::readProfiles);
    // Once the sheet has closed, or the terminal would not get the keyboard.
    connect(
        sheet, &LaunchSheet::confirmed, this, [this](const LaunchRequest& request) { launch({{}, request}); },
        Qt::QueuedConnection);
    sheet->open();
}

} // namespace rockyard
