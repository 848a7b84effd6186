#pragma once

#include <QCoreApplication>

namespace rockyard {

/// For core's texts, which packaging/translations gathers. Only the window loads translations, so what scripts read
/// from the CLI is the same everywhere.
inline QString tr(const char* text)
{
    return QCoreApplication::translate("core", text);
}

} // namespace rockyard
