#include "core/backends/ImageVariables.h"

#include "core/base/Scripts.h"
#include "core/base/Text.h"

#include <QDir>
#include <QRegularExpression>

namespace rockyard {
namespace {

TextMap variablesNamed(const ContainerSpec& spec, const char* names)
{
    const QRegularExpression form(QRegularExpression::anchoredPattern(names));
    TextMap variables = spec.image.env;
    variables.removeIf([&](const TextMap::iterator& each) {
        return !each.key().contains(form) || spec.variables.contains(each.key()) || spec.secrets.contains(each.key());
    });
    return variables;
}

bool isInImage(const QString& path, const ContainerSpec& spec, const QString& home)
{
    QStringList open{home, "/tmp", "/var/tmp", "/dev"};
    std::ranges::transform(spec.mounts, std::back_inserter(open), &Mount::target);
    return path.startsWith('/') &&
           std::ranges::none_of(open, [&](const QString& folder) { return isWithin(QDir::cleanPath(path), folder); });
}

} // namespace

std::vector<Correction> correctImageVariables(const ContainerSpec& spec, const QString& home)
{
    std::vector<Correction> corrections;
    QStringList indices;
    for (int index = 0; index < spec.gpuCount; ++index) {
        indices << QString::number(index);
    }
    const TextMap masks = variablesNamed(spec, deviceMaskNames);
    for (const auto& [name, value] : masks.asKeyValueRange()) {
        if (!indices.isEmpty() && value != indices.join(',')) {
            corrections.push_back(
                {{{name, indices.join(',')}},
                 tr("The image sets '%1', which would hide GPUs that you chose.").arg(value.left(40))});
        }
    }
    QStringList moved;
    const TextMap caches = variablesNamed(spec, cacheFolderNames);
    for (const auto& [name, path] : caches.asKeyValueRange()) {
        if (!home.isEmpty() && isInImage(path, spec, home)) {
            const QString own = home + "/.cache" + (name == "XDG_CACHE_HOME" ? QString() : '/' + name.toLower());
            corrections.push_back(
                {{{name, own}, {"ROCKYARD_IMAGE_" + name, path}},
                 tr("This cache is moved to your home folder, where you can write to it and it is kept.")});
            moved << name;
        }
    }
    if (!moved.isEmpty()) {
        corrections.push_back({{{"ROCKYARD_CACHES", moved.join(' ')}},
                               tr("What the image already has in those cache folders is linked into yours.")});
    }
    return corrections;
}

QStringList cacheSeeder(const QStringList& flags)
{
    return flags.filter("ROCKYARD_CACHES").isEmpty() ? QStringList()
                                                     : QStringList{"/bin/sh", "-c", hostScript("launch/enter"), "sh"};
}

} // namespace rockyard
