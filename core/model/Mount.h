#pragma once

#include <QString>

namespace rockyard {

struct Mount {
    QString source; ///< On the host. It may start with ~.
    QString target; ///< Empty for the same path.
    bool readOnly = false;

    bool operator==(const Mount&) const = default;
    const QString& place() const { return target.isEmpty() ? source : target; }
    QString toText() const;
};

/// Reads PATH[:TARGET][:ro].
Mount parseMount(const QString& text);

/// True for `folder` itself too.
bool isWithin(const QString& path, const QString& folder);

} // namespace rockyard
