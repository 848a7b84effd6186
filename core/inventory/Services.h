#pragma once

#include "core/base/Files.h"
#include "core/inventory/RecentFacts.h"
#include "core/remote/Connections.h"
#include "core/remote/LocalConnection.h"
#include "core/store/Database.h"
#include "core/store/Secrets.h"

namespace rockyard {

/// What every workflow needs. A program has one, which all its threads share.
struct Services {
    explicit Services(Folders where, std::shared_ptr<Connection> thisComputer = std::make_shared<LocalConnection>())
        : folders(std::move(where)), database(folders.data), connections(secrets, std::move(thisComputer))
    {
    }

    const Folders folders;
    const Database database;
    Secrets secrets;
    Connections connections;
    RecentFacts recentFacts;
};

} // namespace rockyard
