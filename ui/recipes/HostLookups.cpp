#include "ui/recipes/HostLookups.h"

#include "core/builds/BaseInspection.h"
#include "core/builds/Upstreams.h"
#include "ui/recipes/VersionBox.h"

#include <spdlog/spdlog.h>

namespace rockyard {

HostLookups::HostLookups(Services& services, QObject* parent) : QObject(parent), m_services(services)
{
    m_pause->setSingleShot(true);
    m_pause->setInterval(400);
    connect(m_pause, &QTimer::timeout, this, &HostLookups::inspect);
}

std::optional<BaseFacts> HostLookups::base(const QString& hostName, const QString& image, bool mayAsk)
{
    const Place place{hostName, image};
    if (mayAsk && isImageReference(image) && !m_fresh.contains(place)) {
        m_wanted = place;
        m_pause->start();
    }
    const auto known = m_bases.find(place);
    return known == m_bases.end() ? std::nullopt : known->second;
}

void HostLookups::inspect()
{
    m_fresh << m_wanted;
    startTask(
        this,
        [&services = m_services, place = m_wanted](const TaskContext& task) {
            return inspectBase(services, probeHostNow(services, place.first, task.stop()), place.second, {},
                               task.stop());
        },
        [this, place = m_wanted](const std::optional<BaseFacts>& facts) {
            m_bases[place] = facts;
            Q_EMIT baseInspected();
        },
        // A build looks again, and says what is wrong.
        [](const Error& error) { spdlog::info("Inspecting a base: {}", error.what()); });
}

void HostLookups::listVersions(VersionBox* box, const QString& hostName, const Plan& plan,
                               const PlannedComponent& component)
{
    const QStringList known = knownVersions(m_services.folders, component);
    if (!hasListOfVersions(component) || hostName.isEmpty()) {
        box->showVersions(known, hasListOfVersions(component) ? tr("Known versions only") : QString());
        return;
    }
    box->showVersions(known, tr("Asking through %1…").arg(hostName));
    m_listing.cancel();
    m_listing = startTask(
        box,
        [&services = m_services, hostName, plan, component](const TaskContext& task) {
            return fetchVersions(services, hostName, plan, component, task.stop());
        },
        [box](const QStringList& versions) { box->showVersions(versions); },
        [this, box, known, hostName](const Error& error) {
            Q_EMIT listingFailed(error);
            box->showVersions(known, tr("Known versions; %1 got no list").arg(hostName));
        });
}

} // namespace rockyard
