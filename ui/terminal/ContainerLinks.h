#pragma once

#include "ui/terminal/PortBoard.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

/// The ways out of the window to a container: a button for each port, and a menu for other programs.
class ContainerLinks : public QWidget {
    Q_OBJECT
public:
    /// `flat` is for a row of tools.
    ContainerLinks(Services& services, PortBoard& ports, bool flat);

    void showContainer(const HostFacts& host, const Container& container);
    /// Without waiting for a click, for programs other than the browser.
    void openTunnels();
    void closeTunnels() { m_ports.close(m_container); }

Q_SIGNALS:
    void failed(const rockyard::Error& error);

private:
    QPushButton* makePortButton(int port);
    void attempt(const std::function<void()>& action);

    PortBoard& m_ports;
    bool m_flat;
    HostFacts m_host;
    Container m_container;
    QPushButton* m_openIn = makeButton("openElsewhere", tr("Open in…"));
    QHBoxLayout* m_portRow = makeRow({});
};

} // namespace rockyard
