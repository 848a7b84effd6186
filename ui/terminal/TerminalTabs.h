#pragma once

#include "ui/terminal/ShellTab.h"
#include "ui/widgets/Preferences.h"

#include <QTabWidget>

namespace rockyard {

/// The open shells. Hidden while there are none.
class TerminalTabs : public QTabWidget {
    Q_OBJECT
public:
    TerminalTabs(Services& services, Preferences& preferences);

    void openShell(const ShellTarget& target);
    qsizetype shellCount() const { return std::ranges::count_if(findChildren<ShellTab*>(), &ShellTab::hasShell); }
    PortBoard& ports() { return *m_ports; }
    void setEnlarged(bool enlarged) { m_enlarge->setChecked(enlarged); }

Q_SIGNALS:
    /// A container may have been made, started or stopped.
    void containersChanged(const QString& host);
    /// The user wants the terminal to fill the window, or no longer.
    void enlargedChanged(bool enlarged);

protected:
    void tabRemoved(int index) override;

private:
    ShellTab* tabAt(int index) const { return static_cast<ShellTab*>(widget(index)); }
    void addCloseButton(ShellTab* tab);
    void showCurrentTools();

    Services& m_services;
    Preferences& m_preferences;
    PortBoard* m_ports;
    QHBoxLayout* m_corner = makeRow({});
    QPushButton* m_enlarge =
        makeToolButton("enlargeTerminal", {}, themedIcon("enlarge"), tr("Fill the window (Ctrl+Shift+M)"));
};

} // namespace rockyard
