#include "core/model/Lock.h"

#include <algorithm>

namespace rockyard {

const LockedComponent* Lock::find(const QString& name) const
{
    const auto found = std::ranges::find(components, name, &LockedComponent::name);
    return found == components.end() ? nullptr : &*found;
}

QStringList Lock::packageChanges(const Lock& later) const
{
    QMap<QString, QString> both = packages;
    both.insert(later.packages);
    QStringList changes;
    for (const QString& name : both.keys()) {
        // A wheel that is built here may have the date in its version. Its commit is what counts.
        if (packages.value(name) != later.packages.value(name) && !name.startsWith("wheel:")) {
            changes
                << QString("%1 %2 → %3").arg(name, packages.value(name, "none"), later.packages.value(name, "none"));
        }
    }
    return changes;
}

} // namespace rockyard
