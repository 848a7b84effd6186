#include "core/model/ImageFacts.h"

#include "core/base/Error.h"

#include <QRegularExpression>

namespace rockyard {

QString shortImageName(const QString& reference)
{
    static const QRegularExpression implied(R"(^(localhost/|docker\.io/(library/)?)|:latest$)");
    return QString(reference).remove(implied);
}

QString imageStem(const QString& reference)
{
    static const QRegularExpression version("(:[^:/]*)?(@.*)?$");
    return shortImageName(reference).remove(version).replace('/', '_').replace(':', '-').right(100);
}

bool isImageReference(const QString& text)
{
    static const QString part = "[a-z0-9]+(?:(?:[.]|__?|-+)[a-z0-9]+)*";
    static const QRegularExpression reference(
        QString(R"(\A(?:[A-Za-z0-9][A-Za-z0-9.-]*(?:[.][A-Za-z0-9-]+|:\d+)/)?%1(?:/%1)*)"
                R"((?::\w[\w.-]{0,127})?(?:@sha256:[0-9a-f]{64})?\z)")
            .arg(part));
    return text.size() < 400 && reference.match(text).hasMatch();
}

bool isSquashFile(const QString& text)
{
    static const QRegularExpression path(R"(\A/\P{Cc}+\.sqsh\z)");
    return text.contains(path);
}

void requireImageReference(const QString& text)
{
    if (!isImageReference(text)) {
        throw Error(tr("'%1' is not an image name.").arg(text),
                    tr("Write it as [REGISTRY/]NAME[:TAG], with NAME in lower case."));
    }
}

} // namespace rockyard
