#pragma once

#include "ui/terminal/ShellTab.h"

#include <QTabWidget>

namespace rockyard {

/// The open shells. Hidden while there are none.
class TerminalTabs : public QTabWidget {
    Q_OBJECT
public:
    explicit TerminalTabs(Services& services);
    void openShell(const ShellTarget& target);

Q_SIGNALS:
    void shellOpened();

protected:
    void tabRemoved(int index) override;

private:
    Services& m_services;
};

} // namespace rockyard
