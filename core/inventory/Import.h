#pragma once

#include "core/inventory/HostList.h"
#include "core/inventory/Services.h"

namespace rockyard {

struct HostFile {
    QString path;
    QString format; ///< In words, such as "Ansible INI".
    std::vector<ListedHost> hosts;
};

/// The content tells the format. A bad row is one of `hosts`, with its problem. Throws if there is no row at all.
HostFile readHostFile(const QString& path, const std::stop_token& stop);

/// What importing does with one row.
struct ImportStep {
    enum class Action {
        Add,
        Update,  ///< The host is there, and gains tags or settings.
        Known,   ///< It is there, with all that the row says.
        Differs, ///< It is there with other settings, which stay.
        Skip,
        Bad,
    };

    Action action = Action::Add;
    Host host; ///< As it will be stored.
    int line = 0;
    QString remark;

    bool changesInventory() const { return action == Action::Add || action == Action::Update; }
};

enum class OnDifference { KeepMine, TakeFile };

/// One step for each row, in order. A row is matched by its name, or else by its address, port and user.
std::vector<ImportStep> planImport(const std::vector<ListedHost>& rows, const std::vector<Host>& inventory,
                                   OnDifference choice);

/// Plans against the inventory as it is now, and stores all of it or nothing.
std::vector<ImportStep> importHosts(const Services& services, const std::vector<ListedHost>& rows, OnDifference choice);

} // namespace rockyard
