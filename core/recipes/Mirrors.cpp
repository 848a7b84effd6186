#include "core/recipes/Mirrors.h"

#include "core/base/Quoting.h"
#include "core/base/Text.h"

#include <QUrl>

namespace rockyard {
namespace {

// A mirror's own address may start like one that it stands for, and must stay as it is.
TextMap withMirrorsThemselves(TextMap mirrors)
{
    for (const QString& mirror : mirrors.values()) {
        mirrors.insert(mirror, mirrors.value(mirror, mirror));
    }
    return mirrors;
}

} // namespace

QString throughMirrors(const QString& text, const TextMap& mirrors)
{
    if (mirrors.isEmpty() || !text.contains(':')) {
        return text;
    }
    const TextMap rules = withMirrorsThemselves(mirrors);
    QStringList starts;
    for (const QString& start : rules.keys()) {
        starts.prepend(QRegularExpression::escape(start));
    }
    return replaceMatches(text, QRegularExpression(starts.join('|')),
                          [&](const QRegularExpressionMatch& match) { return rules[match.captured()]; });
}

TextMap pipMirrorSettings(const TextMap& mirrors)
{
    TextMap settings;
    const QString usualIndex = "https://pypi.org/simple/";
    if (const QString index = throughMirrors(usualIndex, mirrors); index != usualIndex) {
        settings["PIP_INDEX_URL"] = index;
    }
    QStringList plainHosts;
    for (const QString& mirror : mirrors) {
        if (mirror.startsWith("http://")) {
            plainHosts << QUrl(mirror).authority();
        }
    }
    plainHosts.removeDuplicates();
    if (!plainHosts.isEmpty()) {
        settings["PIP_TRUSTED_HOST"] = plainHosts.join(' ');
    }
    return settings;
}

QStringList gitMirrorCommands(const TextMap& mirrors)
{
    if (mirrors.isEmpty()) {
        return {};
    }
    const TextMap rules = withMirrorsThemselves(mirrors);
    QStringList words{"rockyard-tool", "git-mirrors"};
    for (const auto& [start, mirror] : rules.asKeyValueRange()) {
        words << mirror << start;
    }
    return {shellJoin(words)};
}

} // namespace rockyard
