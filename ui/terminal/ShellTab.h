#pragma once

#include "core/base/Task.h"
#include "core/launch/Launch.h"
#include "ui/terminal/TerminalView.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// What a tab opens: a container that exists, or else one launched from an image.
struct ShellTarget {
    QString host;
    QString container;
    LaunchRequest launch;
    bool asRoot = false;
};

/// A terminal joined to a shell in a container. Closing it ends the shell and leaves the container running.
class ShellTab : public QWidget {
    Q_OBJECT
public:
    ShellTab(Services& services, ShellTarget target);
    QString title() const;
    /// True while it is starting a container for this very target.
    bool isLaunching(const ShellTarget& target) const;
    void open();

Q_SIGNALS:
    void shellOpened();

private:
    void join(const Launched& launched, const Channel& channel);
    void offerReopening(const QString& verb);

    Services& m_services;
    ShellTarget m_target;
    Banner* m_banner = new Banner("shellBanner");
    TerminalView* m_view = new TerminalView;
    Channel m_channel;
    bool m_busy = false;
};

} // namespace rockyard
