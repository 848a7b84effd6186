#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// The hosts that are ready and can work together, other than `without`.
TickList* makeHostTicks(const QString& objectName, const HostBoard& board, const QStringList& ticked,
                        const QString& without = {});

} // namespace rockyard
