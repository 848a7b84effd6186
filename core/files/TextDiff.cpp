#include "core/files/TextDiff.h"

#include "core/base/Files.h"
#include "core/remote/LocalConnection.h"

#include <QTemporaryDir>

namespace rockyard {

QByteArray diffHunks(const QByteArray& before, const QByteArray& after, const std::stop_token& stop)
{
    if (before == after) {
        return {};
    }
    const QTemporaryDir folder;
    writeFile(folder.filePath("before"), before);
    writeFile(folder.filePath("after"), after);
    const CommandResult result =
        runLocally({"env", "LC_ALL=C", "diff", "-a", "-u", folder.filePath("before"), folder.filePath("after")}, stop);
    if (result.status != 1) {
        throw Error(tr("This computer could not compare two texts."), tr("Install diffutils."), result.complaint());
    }
    return result.out.mid(result.out.indexOf("\n@@ ") + 1);
}

} // namespace rockyard
