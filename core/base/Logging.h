#pragma once

#include <QString>

namespace rockyard {

/// Sends spdlog's and Qt's messages to `folder`/`program`.log, never to standard output.
void startLogging(const QString& folder, const QString& program);

} // namespace rockyard
