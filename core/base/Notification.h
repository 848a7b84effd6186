#pragma once

#include <QString>

namespace rockyard {

/// Shows it on the desktop, if that has a notification service. Returns at once. Both are plain text.
void notifyDesktop(const QString& title, const QString& text);

} // namespace rockyard
