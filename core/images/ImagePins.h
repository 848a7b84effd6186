#pragma once

#include <QStringList>

#include <vector>

namespace rockyard {

/// A version that an image's history names.
struct ImagePin {
    QString name;
    QString version;
    QString kind; ///< variable, git or pip.

    bool operator==(const ImagePin&) const = default;
};

/// From build arguments and variables, git's checkouts and pip's requirements. Of two with one name, the later stays.
std::vector<ImagePin> findPins(const QStringList& instructions);

} // namespace rockyard
