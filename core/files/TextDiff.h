#pragma once

#include <QString>

#include <stop_token>

namespace rockyard {

/// The hunks of a unified diff, without its heading. Empty for equal texts.
QByteArray diffHunks(const QByteArray& before, const QByteArray& after, const std::stop_token& stop);

} // namespace rockyard
