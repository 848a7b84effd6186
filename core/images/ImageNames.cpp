#include "core/images/ImageNames.h"

#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QRegularExpression>

namespace rockyard {

void requireOwnName(const HostSession& host, const QString& name, const std::stop_token& stop)
{
    const QStringList arguments{name, shellJoin(host.facts.requireEngine().command)};
    if (host.connection->run({hostScript("images/check-name"), arguments}, stop).out == "taken\n") {
        throw ImageNameTaken(tr("%1 already has an image called %2, which you did not build or copy there.")
                                 .arg(host.facts.hostName, name));
    }
}

void requireNoSetback(const HostFacts& host, const ImageFacts& held, const ImageFacts& incoming)
{
    QStringList lost = host.buildTargets();
    lost.removeIf(
        [&](const QString& target) { return !held.targets.contains(target) || incoming.targets.contains(target); });
    if (!lost.isEmpty()) {
        throw ImageNameTaken(tr("On %1, %2 is built for its %3, and this image is not.")
                                 .arg(host.hostName, held.reference, lost.join(", ")));
    }
    if (incoming.createdAt.isValid() && held.createdAt > incoming.createdAt) {
        throw ImageNameTaken(tr("On %1, %2 is newer than this image.").arg(host.hostName, held.reference));
    }
}

QString defaultTag(const QString& recipeName, const QString& userName)
{
    static const QRegularExpression unfitInName("[^a-z0-9]+");
    static const QRegularExpression unfitInTag("[^A-Za-z0-9_.-]");
    return QString("rockyard/%1:%2")
        .arg(recipeName.toLower().split(unfitInName, Qt::SkipEmptyParts).join('-'),
             QString(userName).replace(unfitInTag, "_"));
}

QString cacheImageName(const Registry& registry, const QString& recipe, QStringList targets)
{
    targets.sort();
    return registry.nameOf(defaultTag(recipe, (QStringList{"cache"} + targets).join('-').left(128)));
}

} // namespace rockyard
