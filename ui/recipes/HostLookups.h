#pragma once

#include "core/base/Task.h"
#include "core/inventory/Services.h"
#include "core/recipes/Plan.h"

#include <QTimer>

namespace rockyard {

class VersionBox;

/// What the picker asks a host in the background: what a base holds, and which versions there are.
class HostLookups : public QObject {
    Q_OBJECT
public:
    HostLookups(Services& services, QObject* parent);

    /// Gives what is known, and asks once the typing has paused.
    std::optional<BaseFacts> base(const QString& hostName, const QString& image, bool mayAsk);
    /// A build may have pulled or replaced an image.
    void doubtBases() { m_fresh.clear(); }
    /// With no host's name, it lists only the versions that are known.
    void listVersions(VersionBox* box, const QString& hostName, const Plan& plan, const PlannedComponent& component);

Q_SIGNALS:
    void baseInspected();
    void listingFailed(const rockyard::Error& error);

private:
    using Place = std::pair<QString, QString>; ///< A host and an image.

    void inspect();

    Services& m_services;
    std::map<Place, std::optional<BaseFacts>> m_bases;
    QList<Place> m_fresh;
    Place m_wanted;
    QTimer* m_pause = new QTimer(this);
    Task m_listing;
};

} // namespace rockyard
