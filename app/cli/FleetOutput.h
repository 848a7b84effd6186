#pragma once

#include "app/cli/SharedOptions.h"
#include "app/cli/Syntax.h"
#include "core/images/ImageCopy.h"

namespace rockyard::cli {

/// Tells standard error of each host's new state, and of its progress every few seconds.
DeliveryReport deliveryNotes();
/// Prints the table, and each failure. Gives the exit status.
int printDeliveries(const Context& context, const std::vector<Delivery>& deliveries);

/// The hosts that are named or tagged. On a terminal it logs in to each, and leaves failures to the work itself.
QStringList chosenHosts(const Context& context, const Receivers& receivers);

} // namespace rockyard::cli
