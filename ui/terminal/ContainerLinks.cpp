#include "ui/terminal/ContainerLinks.h"

#include "core/inventory/Inventory.h"
#include "core/launch/Handover.h"

#include <QDesktopServices>
#include <QUrl>

namespace rockyard {

constexpr std::size_t mostPortButtons = 3;

ContainerLinks::ContainerLinks(Services& services, PortBoard& ports, bool flat) : m_ports(ports), m_flat(flat)
{
    m_openIn->setProperty("role", flat ? "tool" : "");
    QHBoxLayout* row = makeRow({m_openIn});
    row->insertLayout(0, m_portRow);
    setLayout(row);

    QMenu* menu = attachMenu(m_openIn, "elsewhereMenu");
    menu->addAction(tr("Open in my terminal"), this, [this] { attempt([this] { openInTerminal(m_container); }); });
    menu->addAction(tr("Open in VS Code"), this, [this, &services] {
        attempt([&] { openInVsCode(storedHost(services, m_container.host), m_container); });
    });
    connect(&ports, &PortBoard::failed, this, [this](const QString& host, const QString& name, const Error& error) {
        if (host == m_container.host && name == m_container.name && isVisible()) {
            Q_EMIT failed(error);
        }
    });
}

void ContainerLinks::showContainer(const HostFacts& host, const Container& container)
{
    const bool isSame = container.id == m_container.id && container.running == m_container.running &&
                        container.ports == m_container.ports;
    m_host = host;
    m_container = container;
    m_openIn->setHidden(container.hasOnlyPorts);
    if (isSame) {
        return;
    }
    clearLayout(m_portRow);
    QMenu* overflow = nullptr;
    for (const auto& [port, onHost] : container.ports) {
        QPushButton* button = makePortButton(port);
        if (container.ports.size() <= mostPortButtons) {
            m_portRow->addWidget(button);
            continue;
        }
        if (!overflow) {
            QPushButton* all = makeButton("ports", tr("Ports…"), "link");
            all->setProperty("role", button->property("role"));
            m_portRow->addWidget(all);
            overflow = attachMenu(all, "portMenu");
        }
        button->setParent(overflow);
        button->hide();
        overflow->addAction(button->text(), button, &QPushButton::click)->setEnabled(container.running);
    }
}

QPushButton* ContainerLinks::makePortButton(int port)
{
    const QString server = usualServer(port);
    QPushButton* button =
        makeButton(QString("port-%1").arg(port), server.isEmpty() ? tr("Port %1").arg(port) : server, "link");
    button->setProperty("role", m_flat ? "tool" : "");
    button->setEnabled(m_container.running);
    button->setToolTip(tr("Open port %1 in the browser").arg(port));
    connect(button, &QPushButton::clicked, this, [this, port] {
        attempt([&] {
            if (const QString url = m_ports.open(m_host, m_container, port); !QDesktopServices::openUrl(QUrl(url))) {
                throw Error(tr("No browser could be started."), tr("Open %1 in yours.").arg(url));
            }
        });
    });
    return button;
}

void ContainerLinks::openTunnels()
{
    attempt([this] {
        for (const auto& [port, onHost] : m_container.ports) {
            findChild<QPushButton*>(QString("port-%1").arg(port))
                ->setToolTip(
                    tr("Open port %1 in the browser, at %2").arg(port).arg(m_ports.open(m_host, m_container, port)));
        }
    });
}

void ContainerLinks::attempt(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        Q_EMIT failed(error);
    }
}

} // namespace rockyard
