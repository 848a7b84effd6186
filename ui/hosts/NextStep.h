#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Preferences.h"

namespace rockyard {

/// Follows what the user has done on a host. Until they have an image there, it says how to get one.
class NextStep : public Banner {
    Q_OBJECT
public:
    NextStep(Services& services, HostBoard& board, Preferences& preferences);

    /// Empty for a host that can't build.
    void showHost(const QString& name);
    void noteLaunch(const QString& host, const QString& image);
    /// The image that they last built, ran or launched on that host, if any.
    QString latestImage() const { return m_known.value(m_host).image; }

Q_SIGNALS:
    void changed();
    void starterRequested();
    void buildRequested(const QString& jobId);

private:
    struct Done {
        QString image;
        QString runningBuild;
        QString runningRecipe;

        bool operator==(const Done&) const = default;
    };

    void read();
    void showDone();

    Services& m_services;
    Preferences& m_preferences;
    QString m_host;
    QHash<QString, Done> m_known;
    Task m_reading;
};

} // namespace rockyard
